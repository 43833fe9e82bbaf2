//! Our changes to x264, which make it act on more of what it is told.
//!
//! As published, it skips a macroblock marked as unchanged only in a P frame that follows its
//! reference directly. In a B frame, in a P frame after one, and in the lookahead, it searches for
//! the block's motion all the same, and most of a film's blocks do not move. Here such a block
//! first gets x264's own test of whether it can be skipped, so none can go stale.

use std::fs;
use std::path::Path;

use super::source::Result;

/// Text that occurs once in a file, and what to put before it.
type Insertion = (&'static str, &'static str);

const ANALYSE: &[Insertion] = &[
    (
        "else if( h->param.analyse.i_subpel_refine >= 3 )\n                    analysis.b_try_skip = 1;",
        // B frames lean on P frames, so there a block is let off only if its prediction is exact, as flat colour's is.
        // The probe sets `b_skip_mc`, which must not outlive a block that is analysed after all.
        "else if( UNCHANGED( h->fdec, h->mb.i_mb_xy ) && x264_macroblock_probe_pskip( h )
            && (h->mb.b_skip_mc = !h->pixf.sad[PIXEL_16x16]( h->mb.pic.p_fenc[0], FENC_STRIDE, h->mb.pic.p_fdec[0], FDEC_STRIDE )) )
            b_skip = 1;\n",
    ),
    (
        "if( h->param.analyse.i_subpel_refine < 3 )\n                    b_skip = analysis.b_try_skip;",
        "if( UNCHANGED( h->fdec, h->mb.i_mb_xy ) ) b_skip = analysis.b_try_skip; else\n",
    ),
    (
        "#include \"rdo.c\"",
        "#define UNCHANGED( frame, xy ) ((frame)->mb_info && ((frame)->mb_info[xy] & X264_MBINFO_CONSTANT))\n",
    ),
];

const SLICETYPE: &[Insertion] = &[
    (
        "m[0].i_pixel = PIXEL_8x8;",
        "#define SAME( f ) !h->pixf.sad[PIXEL_8x8]( h->mb.pic.p_fenc[0], FENC_STRIDE, f->lowres[0] + i_pel_offset, i_stride )
        if( UNCHANGED( fenc, i_mb_xy ) && !w[0].weightfn && SAME( fref0 ) && (!b_bidir || SAME( fref1 )) )
        {
            for( int l = 0; l < 1 + b_bidir; l++ )
                if( do_search[l] ) M32( fenc_mvs[l] ) = *fenc_costs[l] = 0;
            i_bcost = 0;
            list_used = b_bidir ? 3 : 1;
            goto lowres_intra_mb;
        }\n",
    ),
    // No mode can predict flat colour better than exactly.
    ("if( h->param.analyse.i_subpel_refine > 1 )\n        {\n            h->predict_8x8c", "if( i_icost )\n"),
];

/// Writes to `folder` the changed `analyse.c`, and the `slicetype.c` that it includes.
pub fn apply(tree: &Path, folder: &Path) -> Result<()> {
    for (name, insertions) in [("analyse.c", ANALYSE), ("slicetype.c", SLICETYPE)] {
        let mut text = fs::read_to_string(tree.join("encoder").join(name))?;
        for (place, insertion) in insertions {
            let [(at, _)] = text.match_indices(place).collect::<Vec<_>>()[..] else {
                return Err(format!("{name} does not have {place:?} exactly once").into());
            };
            text.insert_str(at, insertion);
        }
        fs::write(folder.join(name), text)?;
    }
    Ok(())
}
