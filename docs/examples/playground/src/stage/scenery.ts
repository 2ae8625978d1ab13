import {
    ACESFilmicToneMapping,
    BufferGeometry,
    DirectionalLight,
    Float32BufferAttribute,
    HemisphereLight,
    Matrix4,
    Mesh,
    PerspectiveCamera,
    Quaternion,
    Scene,
    type ShaderMaterial,
    Vector3,
    type Vector3Like,
    WebGLRenderer,
} from 'three';
import { createMaterial, Environment, SHADOW_TEXELS, SKY_LIGHT, SUN, SUN_COLOR } from './material.ts';
import sky from './shaders/sky.glsl';

const MOST_PIXEL_RATIO = 2;

/** The rotations between the axes of the shadow map and those of the world. */
const FROM_SUN = new Quaternion().setFromRotationMatrix(
    new Matrix4().lookAt(SUN, new Vector3(), Scene.DEFAULT_UP),
);
const FROM_WORLD = FROM_SUN.clone().invert();

/** A renderer and its camera, with the sky, the sun and its shadows. */
export class Scenery {
    readonly scene = new Scene();
    readonly camera = new PerspectiveCamera(42);
    readonly environment = new Environment();
    readonly renderer: WebGLRenderer;
    readonly #sun = new DirectionalLight(SUN_COLOR, Math.PI);
    readonly #sky: Mesh<BufferGeometry, ShaderMaterial>;
    readonly #heading = new Vector3();

    constructor(canvas: HTMLCanvasElement) {
        this.renderer = new WebGLRenderer({ canvas, antialias: true });
        this.renderer.toneMapping = ACESFilmicToneMapping;
        this.renderer.toneMappingExposure = 0.8;
        this.renderer.shadowMap.enabled = this.#sun.castShadow = true;
        this.#sun.shadow.mapSize.setScalar(SHADOW_TEXELS);

        const corners = new Float32BufferAttribute([-1, -1, 0, 3, -1, 0, -1, 3, 0], 3);
        this.#sky = new Mesh(
            new BufferGeometry().setAttribute('position', corners),
            createMaterial(this.environment, sky, { depthWrite: false }),
        );
        this.#sky.frustumCulled = false;
        // Last of all that is opaque, so that only the pixels which show it pay for it.
        this.#sky.renderOrder = 2;
        // The stage's own shaders take only shadows from these lights. three.js's materials are lit by them.
        this.scene.add(
            this.#sky,
            this.#sun,
            this.#sun.target,
            new HemisphereLight(SKY_LIGHT, 0x8a8a60, Math.PI),
        );
    }

    /** Fits the picture to the canvas's size on the page, and the camera's range to what it looks at. */
    fit(distance: number): void {
        const canvas = this.renderer.domElement;
        const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
        const width = Math.max(Math.round(canvas.clientWidth * ratio), 1);
        const height = Math.max(Math.round(canvas.clientHeight * ratio), 1);
        if (canvas.width !== width || canvas.height !== height) this.renderer.setSize(width, height, false);
        this.camera.aspect = width / height;
        this.camera.near = distance / 40;
        this.camera.far = 6000 + 40 * distance;
        this.camera.updateProjectionMatrix();
        this.camera.updateMatrixWorld();
        this.environment.haze.value = 1 / (520 + 6 * distance);
    }

    /** Draws the scene, with the sharpest shadows that cover a view of `focus` from `distance` metres. */
    render(focus: Vector3Like, distance: number): void {
        this.fit(distance);
        this.#aimShadows(focus, distance);
        this.renderer.render(this.scene, this.camera);
    }

    dispose(): void {
        this.#sky.geometry.dispose();
        this.#sky.material.dispose();
        this.#sun.dispose();
        this.renderer.dispose();
    }

    #aimShadows(focus: Vector3Like, distance: number): void {
        const reach = 2 ** (Math.ceil(2 * Math.log2(3 * distance)) / 2);
        const { camera } = this.#sun.shadow;
        camera.left = camera.bottom = -reach;
        camera.right = camera.top = reach;
        camera.near = 0;
        camera.far = 4 * reach;
        camera.updateProjectionMatrix();
        this.#sun.shadow.normalBias = (4 * reach) / SHADOW_TEXELS;

        // Most of the view lies beyond the focus. Moving by whole texels keeps the shadows' edges still.
        const ahead = this.camera.getWorldDirection(this.#heading).setY(0);
        const centre = this.#sun.target.position.copy(focus).addScaledVector(ahead, reach / 3);
        const texel = (2 * reach) / SHADOW_TEXELS;
        centre.applyQuaternion(FROM_WORLD).divideScalar(texel).round();
        centre.multiplyScalar(texel).applyQuaternion(FROM_SUN);
        this.#sun.position.copy(centre).addScaledVector(SUN, 2 * reach);
    }
}
