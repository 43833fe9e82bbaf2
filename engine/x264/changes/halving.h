/* Included in common/mc.c: remakes the lookahead's half-size planes where the frame was renewed. */

static void halve_changes(x264_t *h, x264_frame_t *frame) {
    for (int y = 0; y < h->mb.i_mb_height; y++) {
        /* The filter reads a pixel of the macroblocks to the right and below. */
        int below = X264_MIN(y + 1, h->mb.i_mb_height - 1);
        int first = X264_MIN(frame->renewed[y][0], frame->renewed[below][0]);
        int end = X264_MAX(frame->renewed[y][1], frame->renewed[below][1]);
        if (first >= end) continue;
        /* Its assembly wants whole, aligned vectors. */
        first = X264_MAX(first - 1, 0) & ~3;
        end = X264_MIN((end + 3) & ~3, h->mb.i_mb_width);
        int at = 8 * (y * frame->i_stride_lowres + first);
        h->mc.frame_init_lowres_core(frame->plane[0] + 16 * (y * frame->i_stride[0] + first), frame->lowres[0] + at,
                                     frame->lowres[1] + at, frame->lowres[2] + at, frame->lowres[3] + at,
                                     frame->i_stride[0], frame->i_stride_lowres, 8 * (end - first), 8);
    }
}
