// The bundler gathers style sheets into main.css, and imports shaders as text.

declare module '*.css';

declare module '*.glsl' {
    const text: string;
    export default text;
}

declare module '*.vert' {
    const text: string;
    export default text;
}
