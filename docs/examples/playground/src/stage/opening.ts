/** How scenes/glade.json is first shown. */
import type { Viewpoint } from './orbit.ts';

export const OPENING: Viewpoint = { focus: { x: 30, z: 36 }, distance: 11, heading: 100, pitch: 14 };

/** The frames to run first, in which the wind takes hold and the walker leaves a trail. */
export const WARM_UP = 120;
