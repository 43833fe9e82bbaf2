/* x264 as the engine sees it, natively and in WebAssembly: text and bytes in, bytes out, so that
 * x264's structs cross into no other language. Samples are NAL units, each after a 4-byte length. */

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "x264.h"

typedef struct {
    x264_t *x264;
    int columns, rows;
    /* What each macroblock of the last picture holds: see patch.rs. */
    uint32_t *content;
    uint32_t pictures;
    x264_picture_t coded;
    x264_nal_t *units;
} Shim;

/* `options` is "name=value" pairs in x264's own words, each ended by a NUL, then an empty one.
 * Gives NULL if x264 refuses any of them. */
Shim *shim_open(int width, int height, const char *preset, const char *options) {
    x264_param_t param;
    if (x264_param_default_preset(&param, preset, NULL) < 0) return NULL;
    param.i_width = width;
    param.i_height = height;
    param.i_csp = X264_CSP_NV12;
    param.i_log_level = X264_LOG_ERROR;
    param.b_annexb = 0;
    param.b_repeat_headers = 0;
    param.analyse.b_mb_info = 1;

    int refused = 0;
    for (; *options && !refused; options += strlen(options) + 1) {
        char name[64] = {0};
        size_t length = strcspn(options, "=");
        memcpy(name, options, length < sizeof name ? length : sizeof name - 1);
        refused = x264_param_parse(&param, name, options[length] ? options + length + 1 : NULL);
    }
    /* Pictures are timed in frames, and a held one lasts several. */
    param.i_timebase_num = param.i_fps_den;
    param.i_timebase_den = param.i_fps_num;
    Shim *shim = refused ? NULL : calloc(1, sizeof *shim);
    if (shim) {
        shim->columns = (width + 15) / 16;
        shim->rows = (height + 15) / 16;
        shim->content = calloc(shim->columns * shim->rows, sizeof *shim->content);
        if (shim->content) shim->x264 = x264_encoder_open(&param);
    }
    x264_param_cleanup(&param);
    if (shim && !shim->x264) {
        free(shim->content);
        free(shim);
        return NULL;
    }
    return shim;
}

/* Makes the parameter sets the sample in hand. Gives their size, or -1. */
int shim_headers(Shim *shim) {
    int count;
    if (x264_encoder_headers(shim->x264, &shim->units, &count) < 0) return -1;
    return shim->units[0].i_payload + shim->units[1].i_payload;
}

/* Whether `height` rows of 16 bytes all repeat the low 16 bits of `pair`. */
static int repeats(const uint8_t *bytes, int stride, int height, uint64_t pair) {
    for (int y = 0; y < height; y++) {
        uint64_t halves[2];
        memcpy(halves, bytes + y * stride, sizeof halves);
        if (halves[0] != pair * 0x0001000100010001 || halves[1] != halves[0]) return 0;
    }
    return 1;
}

/* The name of a macroblock that has changed: its colour if it has only one, or else `otherwise`. */
static uint32_t content_of(const uint8_t *luma, const uint8_t *chroma, int stride, uint32_t otherwise) {
    uint16_t pair;
    memcpy(&pair, chroma, sizeof pair);
    int flat = repeats(luma, stride, 16, *luma * 0x0101) && repeats(chroma, stride, 8, pair);
    return flat ? X264_CONTENT_FLAT | *luma << 16 | pair : otherwise;
}

/* Takes a picture in, and gives the size of the sample that comes out: 0 for none yet, -1 for a
 * failure. The planes are padded to whole macroblocks. `changed` has a byte for each, or is NULL to
 * tell x264 nothing. `role` is 0 for any picture, 1 for one that is no B frame, and 2 for a key frame. */
int shim_push(Shim *shim, uint8_t *luma, uint8_t *chroma, int stride, const uint8_t *changed, int frame, int role) {
    uint32_t number = ++shim->pictures;
    for (int y = 0, i = 0; y < shim->rows; y++)
        for (int x = 0; x < shim->columns; x++, i++)
            if (!changed)
                shim->content[i] = number;
            else if (changed[i] || number == 1)
                shim->content[i] = content_of(luma + 16 * (y * stride + x), chroma + 8 * y * stride + 16 * x, stride, number);

    x264_picture_t picture;
    x264_picture_init(&picture);
    picture.img = (x264_image_t){X264_CSP_NV12, 2, {stride, stride}, {luma, chroma}};
    picture.i_pts = frame;
    picture.i_type = role == 2 ? X264_TYPE_IDR : role == 1 ? X264_TYPE_P : X264_TYPE_AUTO;
    picture.prop.mb_content = shim->content;
    int count;
    return x264_encoder_encode(shim->x264, &shim->units, &count, &picture, &shim->coded);
}

/* Gives the size of the next sample that x264 still owes: 0 when it owes none, -1 for a failure. */
int shim_flush(Shim *shim) {
    int size = 0, count;
    while (size == 0 && x264_encoder_delayed_frames(shim->x264) > 0)
        size = x264_encoder_encode(shim->x264, &shim->units, &count, NULL, &shim->coded);
    return size;
}

/* The sample in hand, good until the next call that makes one. */
const uint8_t *shim_bytes(const Shim *shim) { return shim->units[0].p_payload; }
int shim_frame(const Shim *shim) { return (int)shim->coded.i_pts; }
int shim_is_key(const Shim *shim) { return shim->coded.b_keyframe; }

void shim_close(Shim *shim) {
    x264_encoder_close(shim->x264);
    free(shim->content);
    free(shim);
}
