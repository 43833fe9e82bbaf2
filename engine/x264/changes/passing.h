/* Included in encoder/encoder.c: passes over macroblocks that need no coding.
 *
 * A macroblock *rests* if it is skipped, with no motion, from the nearest references. Where those to
 * the left and above rest, H.264 predicts the same for this one, and filters neither edge. So if its
 * source is also that of the references, coding it takes one bit of syntax and no analysis. What a
 * decoder would then know of it is *settled*: at once in a frame that others refer to, and otherwise
 * only if a neighbour is analysed.
 *
 * The first and last columns are never passed over: that is where x264 does each row's chores. */

#define IS_B (h->sh.i_type == SLICE_TYPE_B)

/* Marks as constant, for x264's own shortcuts too, the macroblocks whose source the references share. */
static void compare_with_references(x264_t *h) {
    const uint32_t *content = memcpy(h->fdec->content, h->fenc->content, h->mb.i_mb_count * sizeof *content);
    uint8_t *flags = h->fdec->mb_info = memset(h->fdec->flags, 0, h->mb.i_mb_count);
    if (h->sh.i_type == SLICE_TYPE_I) return;
    const uint32_t *before = h->fref[0][0]->content, *after = h->fref[IS_B][0]->content;
    for (int xy = 0, count = h->mb.i_mb_count; xy < count; xy++)
        flags[xy] = ((content[xy] == before[xy]) & (content[xy] == after[xy])) * X264_MBINFO_CONSTANT;
}

/* Whether the slice is a whole frame, coded once, in which a skip means what is said above. */
static int may_pass(x264_t *h) {
    int plain = IS_B ? h->param.analyse.i_direct_mv_pred == X264_DIRECT_PRED_SPATIAL : !h->sh.b_weighted_pred;
    return plain && h->sh.i_first_mb == 0 && h->sh.i_last_mb == h->mb.i_mb_count - 1 && !h->param.i_slice_max_size &&
           !h->param.rc.i_vbv_buffer_size && !h->param.b_intra_refresh && !h->param.b_constrained_intra;
}

static void settle_pixels(x264_t *h, int x, int y) {
    for (int plane = 0; plane < 2; plane++) {
        int stride = h->fdec->i_stride[plane], height = 16 >> plane, at = height * y * stride + 16 * x;
        pixel *own = h->fdec->plane[plane] + at, *before = h->fref[0][0]->plane[plane] + at;
        if (IS_B)
            h->mc.avg[plane ? PIXEL_16x8 : PIXEL_16x16](own, stride, before, stride, h->fref[1][0]->plane[plane] + at,
                                                        stride, h->mb.bipred_weight_buf[0][0][0][0]);
        else
            h->mc.copy[PIXEL_16x16](own, stride, before, stride, height);

        /* Intra prediction in the next row reads the last line from here, with Cb and Cr apart. */
        pixel *border = &h->intra_border_backup[y & 1][plane][16 * x], *line = own + (height - 1) * stride;
        if (plane)
            for (int i = 0; i < 8; i++) border[i] = line[2 * i], border[8 + i] = line[2 * i + 1];
        else
            memcpy(border, line, 16);
    }
}

/* What `x264_macroblock_cache_save` would store for a macroblock that rests. */
static void settle(x264_t *h, int x, int y) {
    int xy = y * h->mb.i_mb_stride + x;
    settle_pixels(h, x, y);
    h->fdec->flags[xy] &= ~MB_UNSETTLED;
    h->mb.type[xy] = IS_B ? B_SKIP : P_SKIP;
    h->mb.partition[xy] = D_16x16;
    h->mb.qp[xy] = h->mb.i_last_qp;
    h->mb.slice_table[xy] = h->mb.cbp[xy] = h->mb.mb_transform_size[xy] = 0;
    memset(h->mb.intra4x4_pred_mode[xy], I_PRED_4x4_DC, sizeof h->mb.intra4x4_pred_mode[xy]);
    memset(h->mb.non_zero_count[xy], 0, sizeof h->mb.non_zero_count[xy]);
    for (int list = 0; list <= IS_B; list++) {
        for (int row = 0; row < 2; row++) M16(&h->mb.ref[list][(2 * y + row) * h->mb.i_b8_stride + 2 * x]) = 0;
        for (int row = 0; row < 4; row++) M128(h->mb.mv[list][(4 * y + row) * h->mb.i_b4_stride + 4 * x]) = M128_ZERO;
        for (int reference = 0; reference < h->i_ref[list]; reference++) M32(h->mb.mvr[list][reference][xy]) = 0;
        if (h->param.b_cabac) M128(h->mb.mvd[list][xy]) = M128_ZERO;
    }
    if (h->param.b_cabac) {
        h->mb.chroma_pred_mode[xy] = I_PRED_CHROMA_DC;
        h->mb.skipbp[xy] = 0xf;
    }
}

/* Returns 0 if the macroblock has to be analysed. Under CAVLC the caller counts the skip. */
static ALWAYS_INLINE int pass_over(x264_t *h, int x, int y) {
    int xy = h->mb.i_mb_xy = y * h->mb.i_mb_stride + x;
    uint8_t *flags = &h->fdec->flags[xy];
    if (!(*flags & X264_MBINFO_CONSTANT) || x == 0 || x == h->mb.i_mb_width - 1) return 0;
    if (!(flags[-1] & MB_RESTS) || (y > 0 && !(flags[-h->mb.i_mb_stride] & MB_RESTS))) return 0;
    /* A P frame gets to improve what was coded more coarsely than it would be now. */
    int coded_at = h->fdec->effective_qp[xy] = h->fref[0][0]->effective_qp[xy];
    if (!IS_B && coded_at > x264_ratecontrol_mb_qp(h) + QP_SLACK) return 0;

    if (h->param.b_cabac) {
        x264_cabac_encode_terminal(&h->cabac);
        h->mb.cache.i_neighbour_skip = 0;
        x264_cabac_mb_skip(h, 1);
    }
    *flags |= MB_RESTS | MB_PASSED | MB_UNSETTLED;
    if (h->fdec->b_kept_as_ref || h->param.b_full_recon || h->param.psz_dump_yuv) settle(h, x, y);
    h->stat.frame.i_mb_count[IS_B ? B_SKIP : P_SKIP]++;
    return 1;
}

/* Readies the neighbours of a macroblock that is about to be analysed. */
static ALWAYS_INLINE void resume(x264_t *h, int x, int y) {
    const uint8_t *flags = &h->fdec->flags[y * h->mb.i_mb_stride];
    for (int above = X264_MAX(x - 1, 0); y > 0 && above <= X264_MIN(x + 1, h->mb.i_mb_width - 1); above++)
        if (flags[above - h->mb.i_mb_stride] & MB_UNSETTLED) settle(h, above, y - 1);
    if (x == 0 || !(flags[x - 1] & MB_PASSED)) return;
    if (flags[x - 1] & MB_UNSETTLED) settle(h, x - 1, y);
    /* x264 takes the left edge from the macroblock that it last had in hand. */
    int luma = h->fdec->i_stride[0], chroma = h->fdec->i_stride[1];
    h->mc.copy[PIXEL_16x16](h->mb.pic.p_fdec[0], FDEC_STRIDE, h->fdec->plane[0] + 16 * (y * luma + x - 1), luma, 16);
    h->mc.load_deinterleave_chroma_fdec(h->mb.pic.p_fdec[1], h->fdec->plane[1] + 8 * y * chroma + 16 * (x - 1), chroma, 8);
}

/* Notes whether the macroblock just coded rests, and whether it is beyond improving. */
static ALWAYS_INLINE void note_outcome(x264_t *h) {
    uint8_t *flags = &h->fdec->flags[h->mb.i_mb_xy];
    int rests = IS_SKIP(h->mb.i_type);
    for (int list = 0; list <= IS_B && rests; list++)
        for (int i = 0; i < 16; i += 4)
            rests &= !h->mb.cache.ref[list][x264_scan8[i]] && !M32(h->mb.cache.mv[list][x264_scan8[i]]);
    *flags |= rests * MB_RESTS;

    if (IS_B || !(*flags & X264_MBINFO_CONSTANT)) return;
    for (int plane = 0; plane < 3; plane++)
        if (h->pixf.ssd[plane ? PIXEL_8x8 : PIXEL_16x16](h->mb.pic.p_fenc[plane], FENC_STRIDE, h->mb.pic.p_fdec[plane], FDEC_STRIDE))
            return;
    h->fdec->effective_qp[h->mb.i_mb_xy] = 0;
}

#undef IS_B
