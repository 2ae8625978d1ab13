/** Chooses the range of a slider. The schema's limits are often too wide: a petal may be 1,000 m long. */
import type { Parameter } from './parameters.ts';

export interface SliderRange {
    min: number;
    max: number;
    step: number;
}

/** A slider reaches this many times the preset's value. */
const REACH = 4;

/** A slider that takes fractions has at least this many steps. */
const STEPS = 100;

/** Returns a range around the preset's value. `plantHeight` gives the scale of a length whose value is 0. */
export function sliderRange(parameter: Parameter, preset: number, plantHeight: number): SliderRange {
    const { kind, unit } = parameter;
    const isWhole = kind === 'integer' || kind === 'seed' || unit === 'degrees';
    const reach = reachOf(parameter, preset, plantHeight);
    const max = Math.min(parameter.max, reach);
    const step = isWhole ? 1 : Number(`1e${Math.floor(Math.log10(max / STEPS))}`);
    // A factor such as a scale may be negative, but not 0, so its slider stays on one side.
    const isFactor = parameter.min < 0 && preset > 0 && unit === '';
    const min = isFactor ? 10 * step : Math.max(parameter.min, -reach);
    return { min: roundUp(min, step), max: roundUp(max, step), step };
}

function reachOf({ kind, unit, max }: Parameter, preset: number, plantHeight: number): number {
    if (unit === 'degrees') return Math.max(180, Math.abs(preset));
    if (kind === 'seed') return STEPS;
    if (kind === 'integer') return Math.max(REACH * preset, 12);
    if (max <= 1) return max;
    return REACH * Math.abs(preset) || (unit === 'm' ? plantHeight / REACH : REACH);
}

function roundUp(value: number, step: number): number {
    return Number((Math.ceil(value / step - 1e-9) * step).toPrecision(12));
}
