/**
 * Shares a budget of triangles among plants, in proportion to the area of the picture that each covers.
 * Plants are counted in classes of apparent size, so the work does not grow with their number.
 */

const CLASSES_PER_OCTAVE = 3;
export const CLASS_COUNT = 12 * CLASSES_PER_OCTAVE;

/** More triangles than this for each square pixel of a plant's height would not show. */
const MOST_DENSITY = 1;

/** The plants of one species that are in view. */
export interface Crowd {
    /** From the finest to the coarsest. */
    levels: readonly { triangles: number }[];
    /** How many plants are in each class. */
    counts: Uint32Array;
    /** The level that each class gets. */
    level: Uint8Array;
    /** The share of each class that is drawn, which is under 1 if even the coarsest level costs too much. */
    share: Float32Array;
}

/** Returns the class of a plant that is so many pixels tall. `dither`, from 0 to 1, blurs their borders. */
export function classOf(pixels: number, dither: number): number {
    return Math.min(
        Math.max(Math.floor(Math.log2(pixels) * CLASSES_PER_OCTAVE + dither), 0),
        CLASS_COUNT - 1,
    );
}

/** Sets every level and share for so many triangles per square pixel, and returns their total. */
function allot(crowds: readonly Crowd[], density: number): number {
    let total = 0;
    for (const { levels, counts, level, share } of crowds)
        for (let size = 0, index = levels.length - 1; size < CLASS_COUNT; size++) {
            const allowance = density * 4 ** (size / CLASSES_PER_OCTAVE);
            while ((levels[index - 1]?.triangles ?? Infinity) <= allowance) index--;
            const triangles = levels[index]?.triangles ?? 0;
            level[size] = index;
            share[size] = Math.min(allowance / triangles, 1);
            total += (counts[size] ?? 0) * Math.min(allowance, triangles);
        }
    return total;
}

/** Sets the levels and shares to the finest that the budget allows. */
export function fitBudget(crowds: readonly Crowd[], budget: number): void {
    if (allot(crowds, MOST_DENSITY) <= budget) return;
    let [fits, exceeds] = [MOST_DENSITY / 2 ** 20, MOST_DENSITY];
    for (let i = 0; i < 10; i++) {
        const middle = Math.sqrt(fits * exceeds);
        if (allot(crowds, middle) <= budget) fits = middle;
        else exceeds = middle;
    }
    allot(crowds, fits);
}
