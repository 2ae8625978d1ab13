/* The sway kernel's shock stage: explosions push each plant horizontally away from their centre. */
#include "plants/shock_blocks.h"
#include "plants/sway_stages.h"

static void apply_shock_to_block(SwayWorkspace *workspace, Shock shock, size_t block) {
    const Stems stems = workspace->inputs.stems;
    float max_weight =
        workspace->context->forces->shock_weight *
        (float)mind(1, (double)workspace->inputs.species.shock_response * shock.strength);
    RowMask rows = block_row_mask(workspace->chunk, block);
    bool at_root_height = all_roots_are_at(workspace->chunk, shock.y);
    float exposure[BLOCK_ROWS];
    bool is_shielded = needs_exposure(workspace->context, workspace->chunk, &shock, block);
    if (is_shielded) {
        rows = rows_in_shock(&shock, &stems, workspace->chunk, block, 0);
        if (!rows)
            return;
        sward_estimate_block_exposure(workspace->context, workspace->chunk, &shock, block, rows,
                                      exposure);
    }
    EACH_VECTOR (row, workspace->chunk, block) {
        ShockAtStems sample = at_root_height
                                  ? sample_shock_at_height(&shock, &stems, row, simd_splat(0))
                                  : sample_shock_at_stems(&shock, &stems, row);
        if (is_shielded)
            shield_sample(&sample, exposure, row);
        /* Lanes past the chunk's end must not wake it, since their number depends on the back end.
         */
        if (!(to_row_mask(MASK(sample.peak_falloff > 0.0f), row) & rows))
            continue;

        ShockSample instant = sample.instant, wave = sample.wave;
        FloatW fraction = instant.step_fraction * weight_to_fraction(max_weight * instant.falloff) +
                          wave.step_fraction * weight_to_fraction(max_weight * wave.falloff);
        clear_forces(&workspace->shock_forces,
                     (BlockMask)1 << block & ~workspace->shock_forces.blocks);
        workspace->shock_forces.blocks |= (BlockMask)1 << block;
        accumulate_force(&workspace->shock_forces, row, normalize_or_x_axis(sample.offset),
                         fraction_to_weight(fraction));
    }
}

void SIMD_NAME(sward_stage_shocks)(SwayWorkspace *workspace) {
    const Explosions *explosions = &workspace->context->forces->explosions;
    BvhQuery query;
    EACH_OVERLAP (query, &explosions->bvh, &workspace->chunk->bounds) {
        const Shock *shock = &explosions->shocks.items[query.found];
        BlockMask blocks = blocks_in_shell(&workspace->context->plants->blocks, workspace->chunk,
                                           shock, shock->outer_radius);
        if (!all_roots_are_at(workspace->chunk, shock->y))
            prefetch_heights(&workspace->inputs.stems, blocks);
        EACH_BIT (block, blocks)
            apply_shock_to_block(workspace, *shock, block);
    }
}
