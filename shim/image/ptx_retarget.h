/* Gives PTX that was written for one GPU the target of another. */
#pragma once

#include "base/buffer.h"
#include "base/text.h"
#include "image/fatbin.h"

/* Retargeted PTX defines an array of this name, with a byte for each unit of its original target:
 * 120 for compute_120. So the original can be learned from any module that was made of it. */
#define RETARGET_MARK "cudashim_original_target"

/* The PTX entry whose architecture is nearest to the GPU's, or false if there is none. */
bool fatbin_nearest_ptx(struct fatbin fatbin, int gpu, struct code *nearest);

/* An instruction of the text that may compile for that GPU and then misbehave. It is empty if there
 * is none. `code` describes the text. */
struct text ptx_unsafe_instruction(const struct code *code, const char *text, int gpu);

/* Appends the retargeted text and a NUL, and changes *code to describe that. The version rises to
 * `version` where the new target is the later one, since the old version may not know it. */
bool ptx_retarget(struct code *code, const char *text, int gpu, int version, struct buffer *out);
