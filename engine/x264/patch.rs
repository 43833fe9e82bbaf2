//! Our changes to x264, which make a frame cost by what changes in it.
//!
//! As published, x264 can be told that a macroblock is as in the frame before, but listens only in
//! a P frame that follows its reference directly, and even there moves all of the block's pixels.
//! Here each picture comes with a *content* for each macroblock: a number that is equal in two
//! pictures only if their pixels there are. It is the number of the picture in which the block last
//! changed, or, for a block of one colour, that colour. So any two frames can be compared, however
//! they are reordered, without reading a pixel.
//!
//! The code is in `changes/`. These edits hook it in.

use std::fs;
use std::path::Path;

use super::source::Result;

const HEADERS: [(&str, &str); 4] = [
    ("intake.h", include_str!("changes/intake.h")),
    ("halving.h", include_str!("changes/halving.h")),
    ("lookahead.h", include_str!("changes/lookahead.h")),
    ("passing.h", include_str!("changes/passing.h")),
];

/// A file, text that occurs once in it, and what replaces that. An `@` stands for the text itself.
const EDITS: &[(&str, &str, &str)] = &[
    ("x264.h", "uint8_t *mb_info;", "@\nconst uint32_t *mb_content;\n#define X264_CONTENT_FLAT (1U<<31)"),
    (
        "common/frame.h",
        "uint8_t *mb_info;",
        "@
        uint32_t *content;
        uint32_t *energy;
        #define ENERGY_UNKNOWN UINT32_MAX
        #define INTRA_COST_UNKNOWN UINT16_MAX
        int (*renewed)[2]; /* for each row of macroblocks, those that the last picture replaced */
        uint8_t *flags; /* X264_MBINFO_CONSTANT, and: */
        #define MB_RESTS 2
        #define MB_PASSED 4
        #define MB_UNSETTLED 8
        #define QP_SLACK 1 /* x264 itself moves a macroblock's QP by as much */",
    ),
    // Taking a picture in.
    (
        "common/frame.c",
        "frame->b_duplicate = 0;\n\n    if( b_fdec )",
        "PREALLOC( frame->content, i_mb_count * sizeof(uint32_t) );
        PREALLOC( frame->energy, i_mb_count * sizeof(uint32_t) );
        PREALLOC( frame->renewed, h->mb.i_mb_height * sizeof(*frame->renewed) );
        PREALLOC( frame->flags, i_mb_count );\n@",
    ),
    (
        "common/frame.c",
        "PREALLOC_END( frame->base );",
        "@\nmemset( frame->content, 0, i_mb_count * sizeof(uint32_t) );",
    ),
    ("common/frame.c", "int x264_frame_copy_picture(", "#include \"intake.h\"\n@"),
    ("common/frame.c", "uint8_t *pix[3];", "return take_changes( h, dst, src );\n@"),
    ("common/mc.c", "void x264_frame_init_lowres(", "#include \"halving.h\"\n@"),
    ("common/mc.c", "h->mc.frame_init_lowres_core( src,", "halve_changes( h, frame );\nif( 0 ) @"),
    // Weighted prediction needs the sums that measuring a block's energy leaves behind.
    (
        "encoder/ratecontrol.c",
        "uint32_t energy = ac_energy_mb( h, mb_x, mb_y, frame );\n                    qp_adj = strength",
        "if( frame->energy[mb_xy] == ENERGY_UNKNOWN || h->param.analyse.i_weighted_pred )
            frame->energy[mb_xy] = ac_energy_mb( h, mb_x, mb_y, frame );
        uint32_t energy = frame->energy[mb_xy];
        qp_adj = strength",
    ),
    // The lookahead.
    ("encoder/slicetype.c", "static void slicetype_slice_cost(", "#include \"lookahead.h\"\n@"),
    ("encoder/slicetype.c", "slicetype_mb_cost( h, s->a,", "if( !cost_unchanged( s ) ) @"),
    // No mode can predict flat colour better than exactly.
    (
        "encoder/slicetype.c",
        "if( h->param.analyse.i_subpel_refine > 1 )\n        {\n            h->predict_8x8c",
        "if( i_icost ) @",
    ),
    // The AVX-512 code runs past the end of a row that is not whole vectors, and adds in whatever memory holds there.
    (
        "common/x86/mc-c.c",
        "x264_mbtree_propagate_list_internal_avx512( len,",
        "if( len % 8 )
            mbtree_propagate_list_avx2( h, ref_costs, mvs, propagate_amount, lowres_costs, bipred_weight, mb_y, len, list );
        else @",
    ),
    // Coding a frame.
    ("encoder/encoder.c", "static intptr_t slice_write(", "#include \"passing.h\"\n@"),
    ("encoder/encoder.c", "reference_build_list( h, h->fdec->i_poc );", "@\ncompare_with_references( h );"),
    ("encoder/encoder.c", "h->mb.field_decoding_flag = 0;", "@\nint b_passing = may_pass( h );"),
    (
        "encoder/encoder.c",
        "/* load cache */",
        "if( b_passing && pass_over( h, i_mb_x, i_mb_y ) ) { i_skip++; goto next_macroblock; }
        resume( h, i_mb_x, i_mb_y );",
    ),
    ("encoder/encoder.c", "/* accumulate mb stats */", "if( b_passing ) note_outcome( h );"),
    ("encoder/encoder.c", "if( mb_xy == h->sh.i_last_mb )", "next_macroblock: @"),
    (
        "common/deblock.c",
        "x264_prefetch_fenc( h, h->fdec, mb_x, mb_y );",
        "if( h->fdec->flags[mb_y * h->mb.i_mb_stride + mb_x] & MB_PASSED ) continue;\n@",
    ),
    // Beside an intra block the strengths are left over from some other row, or were never set.
    ("common/deblock.c", "mb_info && M32( bs[0][0] )", "mb_info && (intra_deblock || M32( bs[0][0] ))"),
    ("common/deblock.c", "mb_info && M32( bs[1][0] )", "mb_info && (intra_deblock || M32( bs[1][0] ))"),
    // Constant blocks that cannot be passed over. The flag now speaks of the reference, however far back it lies.
    ("encoder/analyse.c", "(h->fdec->i_frame - h->fref[0][0]->i_frame) == 1 && ", ""),
    (
        "encoder/analyse.c",
        "effective_qp[h->mb.i_mb_xy] <= h->mb.i_qp )\n                {",
        "effective_qp[h->mb.i_mb_xy] <= h->mb.i_qp + QP_SLACK )
        {
            h->fdec->effective_qp[h->mb.i_mb_xy] = h->fref[0][0]->effective_qp[h->mb.i_mb_xy];",
    ),
    (
        "encoder/analyse.c",
        "if( h->param.analyse.i_subpel_refine < 3 )\n                    b_skip = analysis.b_try_skip;",
        "if( (h->fdec->flags[h->mb.i_mb_xy] & X264_MBINFO_CONSTANT) || (THRIFTY && IS_FLAT) )
            b_skip = analysis.b_try_skip;
        else @",
    ),
    // The option `thrifty` spares B frames what drawn pictures seldom repay: a search for a flat block that can be
    // skipped, other ways to code a block that is well predicted whole, and, unless the frame is
    // itself a reference, all but the nearest references.
    ("x264.h", "int          b_mb_info; ", "int b_thrifty;\n@"),
    ("common/base.c", "OPT(\"fast-pskip\")", "OPT(\"thrifty\") p->analyse.b_thrifty = atobool(value);\n@"),
    (
        "encoder/analyse.c",
        "#include \"rdo.c\"",
        "#define THRIFTY h->param.analyse.b_thrifty
        #define GOOD_ENOUGH( cost ) (THRIFTY && cost <= 150 * analysis.i_lambda)
        #define IS_FLAT (h->fenc->content[h->mb.i_mb_xy] & X264_CONTENT_FLAT)\n@",
    ),
    (
        "encoder/analyse.c",
        "else\n                mb_analyse_intra( h, &analysis, i_satd_inter );",
        "else if( GOOD_ENOUGH( i_satd_inter ) && !IS_FLAT ) {} @",
    ),
    (
        "encoder/analyse.c",
        "if( flags & X264_ANALYSE_BSUB16x16 )",
        "if( (flags & X264_ANALYSE_BSUB16x16) && !GOOD_ENOUGH( i_cost ) )",
    ),
    (
        "encoder/encoder.c",
        "h->i_ref[0] = X264_MIN( h->i_ref[0], h->param.i_frame_reference );",
        "@ if( h->param.analyse.b_thrifty && h->fenc->i_type == X264_TYPE_B ) h->i_ref[0] = h->i_ref[1] = 1;",
    ),
    // It also keeps `pbratio`, which x264 otherwise ignores beside its macroblock tree.
    ("encoder/ratecontrol.c", "h->param.rc.f_pb_factor = 1;", "if( !h->param.analyse.b_thrifty ) @"),
    // A thin line gives a local search no slope to follow. So some of the time saved goes to a wide one, in the
    // nearest reference, for a whole macroblock that no predicted vector fits and that other frames may copy.
    (
        "encoder/me.c",
        "switch( h->mb.i_me_method )",
        "int b_lost = h->param.analyse.b_thrifty && i_pixel == PIXEL_16x16 && bcost > 2000 &&
                     !m->i_ref && h->fdec->b_kept_as_ref;
        switch( b_lost ? X264_MAX( h->mb.i_me_method, X264_ME_UMH ) : h->mb.i_me_method )",
    ),
];

/// All that the changes consist of, for a cache's key.
pub fn ingredients<'a>() -> impl Iterator<Item = &'a [u8]> {
    let edits = EDITS.iter().flat_map(|&(file, place, replacement)| [file, place, replacement]);
    edits.chain(HEADERS.map(|(_, text)| text)).map(str::as_bytes)
}

/// Changes a fresh copy of x264's source.
pub fn apply(tree: &Path) -> Result<()> {
    for (name, text) in HEADERS {
        fs::write(tree.join(name), text)?;
    }
    for (file, place, replacement) in EDITS {
        let text = fs::read_to_string(tree.join(file))?;
        if text.matches(place).count() != 1 {
            return Err(format!("{file} does not have {place:?} exactly once").into());
        }
        fs::write(tree.join(file), text.replace(place, &replacement.replace('@', place)))?;
    }
    Ok(())
}
