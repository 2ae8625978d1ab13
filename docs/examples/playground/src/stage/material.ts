/** Makes the stage's materials, which all share one light and one atmosphere. */
import {
    Color,
    ShaderMaterial,
    type ShaderMaterialParameters,
    type Texture,
    UniformsLib,
    UniformsUtils,
    Vector3,
    Vector4,
} from 'three';
import { NOISE_TEXTURE } from './noise.ts';
import light from './shaders/light.glsl';

/** The direction toward the sun, which is low in the north-west. */
export const SUN = new Vector3(-0.66, 0.4, -0.64).normalize();
export const SUN_COLOR = new Color(3.1, 2.2, 1.25);
export const SKY_LIGHT = new Color(0.46, 0.6, 0.78);
export const SHADOW_TEXELS = 2048;

/** The uniforms that every material reads. shaders/light.glsl explains them. */
export class Environment {
    readonly time = { value: 0 };
    readonly haze = { value: 0 };
    readonly overcast = { value: 0 };
    readonly cover: { value: Texture | null } = { value: null };
    readonly coverArea = { value: new Vector4() };
    readonly noiseMap = { value: NOISE_TEXTURE };
    readonly sun = { value: SUN };
    readonly sunColor = { value: SUN_COLOR };
    readonly skyLight = { value: SKY_LIGHT };
}

/** `source` holds both shaders, and VERTEX is defined for the first. */
export function createMaterial(
    environment: Environment,
    source: string,
    parameters: ShaderMaterialParameters = {},
): ShaderMaterial {
    return new ShaderMaterial({
        lights: true,
        ...parameters,
        defines: { SHADOW_TEXELS: `${SHADOW_TEXELS}.0`, ...parameters.defines },
        uniforms: { ...UniformsUtils.clone(UniformsLib.lights), ...environment, ...parameters.uniforms },
        vertexShader: `#define VERTEX\n${light}\n${source}`,
        fragmentShader: `${light}\n${source}`,
    });
}
