import type { Sward, World } from 'sward';
import { CameraView } from './camera_view.ts';
import { Timeline } from './timeline.ts';

/** What a world is made from. */
export interface Source {
    /** The scene's file is NAME.json. */
    name: string;
    text: string;
    /** By the paths that the text gives them. */
    files: Record<string, Uint8Array<ArrayBuffer>>;
}

/** A running world. Free it with `world.dispose()`. */
export interface Simulation {
    source: Source;
    world: World;
    timeline: Timeline;
    /** Only a world with tiled plants has one. */
    view: CameraView | undefined;
    warnings: string[];
}

/** Builds a scene's world, or throws sward's error. */
export async function simulate(sward: Sward, source: Source): Promise<Simulation> {
    const scene = await sward.loadScene(source.text, { path: `${source.name}.json`, files: source.files });
    let world: World | undefined;
    try {
        world = scene.createWorld();
        const warnings: string[] = [];
        scene.warnings(world, (warning) => warnings.push(warning));
        world.warnings((warning) => warnings.push(warning));
        const timeline = new Timeline(sward, world);
        const view = world.tileSummaryGet().tiles > 0 ? new CameraView(world) : undefined;
        return { source, world, timeline, view, warnings };
    } catch (error) {
        world?.dispose();
        throw error;
    } finally {
        scene.dispose();
    }
}
