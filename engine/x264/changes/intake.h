/* Included in common/frame.c: takes a picture in by the parts that the frame does not hold already.
 * Frames are reused, and most of a film's picture is as it was when this one was last filled. */

static void copy_columns(pixel *to, int to_stride, const uint8_t *from, int from_stride, int width, int height) {
    for (int y = 0; y < height; y++) memcpy(to + y * to_stride, from + y * from_stride, width);
}

/* Copies the macroblocks that differ, notes their span in each row, and forgets what was known of them. */
static int take_changes(x264_t *h, x264_frame_t *frame, const x264_picture_t *picture) {
    /* These depend on a block's neighbours too. Kept, they would make the result depend on which frame is reused. */
    if (frame->i_intra_cost) memset(frame->i_intra_cost, 0xff, h->mb.i_mb_count * sizeof *frame->i_intra_cost);
    for (int y = 0; y < h->mb.i_mb_height; y++) {
        int first = h->mb.i_mb_width, end = 0;
        for (int x = 0, xy = y * h->mb.i_mb_stride; x < h->mb.i_mb_width; x++, xy++) {
            uint32_t content = picture->prop.mb_content[xy];
            if (content == frame->content[xy]) continue;
            frame->content[xy] = content;
            frame->energy[xy] = content & X264_CONTENT_FLAT ? 0 : ENERGY_UNKNOWN;
            first = X264_MIN(first, x);
            end = x + 1;
        }
        frame->renewed[y][0] = first;
        frame->renewed[y][1] = end;
        for (int plane = 0; plane < 2 && first < end; plane++) {
            int top = 16 * y >> plane, stride = picture->img.i_stride[plane];
            copy_columns(frame->plane[plane] + top * frame->i_stride[plane] + 16 * first, frame->i_stride[plane],
                         picture->img.plane[plane] + top * stride + 16 * first, stride, 16 * (end - first), 16 >> plane);
        }
    }
    return 0;
}
