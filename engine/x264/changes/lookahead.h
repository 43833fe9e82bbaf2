/* Included in encoder/slicetype.c: the cost of a macroblock that a reference holds already is known
 * without a look at any pixel. This does what `slicetype_mb_cost` would then come to. */

/* Returns 0 if the macroblock has to be looked at after all. */
static ALWAYS_INLINE int cost_unchanged(x264_slicetype_slice_t *s) {
    x264_t *h = s->h;
    x264_frame_t *frame = s->frames[s->b], *references[2] = {s->frames[s->p0], s->frames[s->p1]};
    /* Not `i_mb_stride`, which the lookahead's own threads lack. */
    int xy = h->mb.i_mb_x + h->mb.i_mb_y * h->mb.i_mb_width, lists = 1 + (s->b < s->p1);
    if (s->p0 == s->p1 || s->w[0].weightfn) return 0;
    int intra = frame->i_intra_cost[xy];
    for (int list = 0; list < lists; list++) {
        if (references[list]->content[xy] != frame->content[xy]) return 0;
        if (intra == INTRA_COST_UNKNOWN) intra = references[list]->i_intra_cost[xy];
    }
    if (intra == INTRA_COST_UNKNOWN) return 0;

    for (int list = 0; list < lists; list++)
        if (s->do_search[list]) {
            int distance = list ? s->p1 - s->b : s->b - s->p0;
            M32(frame->lowres_mvs[list][distance - 1][xy]) = frame->lowres_mv_costs[list][distance - 1][xy] = 0;
        }
    const int inter = 4; /* x264's `lowres_penalty` */
    frame->lowres_costs[s->b - s->p0][s->p1 - s->b][xy] = inter + ((2 * lists - 1) << LOWRES_COST_SHIFT);

    int weight = h->param.rc.i_aq_mode ? frame->i_inv_qscale_factor[xy] : 256;
    int counts = (h->mb.i_mb_x > 0 && h->mb.i_mb_x < h->mb.i_mb_width - 1 && h->mb.i_mb_y > 0 &&
                  h->mb.i_mb_y < h->mb.i_mb_height - 1) || h->mb.i_mb_width <= 2 || h->mb.i_mb_height <= 2;
#define ADD(sums, cost)                                 \
    sums[ROW_SATD] += (cost * weight + 128) >> 8;       \
    sums[COST_EST] += counts * cost;                    \
    sums[COST_EST_AQ] += counts * ((cost * weight + 128) >> 8)
    ADD(s->output_inter, inter);
    if (!frame->b_intra_calculated) {
        frame->i_intra_cost[xy] = intra;
        ADD(s->output_intra, intra);
    }
#undef ADD
    return 1;
}
