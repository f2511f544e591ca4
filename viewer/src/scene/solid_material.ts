import { Color, DoubleSide, FrontSide, ShaderMaterial } from "three";

const vertexShader = `
  #include <clipping_planes_pars_vertex>
  varying vec3 place;
  varying vec3 facing;
  varying vec3 turned;
  void main() {
    place = position;
    facing = normal;
    turned = mat3(modelMatrix) * normal;
    vec4 mvPosition = modelViewMatrix * vec4(position, 1.0);
    gl_Position = projectionMatrix * mvPosition;
    #include <clipping_planes_vertex>
  }`;

const fragmentShader = `
  #include <clipping_planes_pars_fragment>
  uniform vec3 lit, shaded, lines;
  uniform float opacity, grid;
  varying vec3 place;
  varying vec3 facing;
  varying vec3 turned;

  // Fades out where the squares get too small to draw.
  float gridLine(vec2 at) {
    vec2 pixel = fwidth(at) + 1e-6;
    vec2 near = 1.0 - min(abs(fract(at - 0.5) - 0.5) / pixel, 1.0);
    return max(near.x, near.y) * (1.0 - smoothstep(0.04, 0.25, max(pixel.x, pixel.y)));
  }

  void main() {
    vec3 size = abs(facing);
    vec2 at = (size.z + 0.01 >= max(size.x, size.y) ? place.xy : size.x > size.y + 0.01 ? place.yz : place.xz) / grid;
    float line = max(0.16 * gridLine(at), 0.2 * gridLine(at / 8.0));
    #include <clipping_planes_fragment>
    float light = gl_FrontFacing ? 0.45 + dot(turned, vec3(0.14, -0.17, 0.33)) : 0.0;
    gl_FragColor = vec4(mix(mix(shaded, lit, clamp(light, 0.0, 1.0)), lines, line), opacity);
  }`;

/**
 * Shades a face by the way it points, and rules a grid on it, so that a bare floor still shows distance. A mover takes
 * its grid along.
 */
export class SolidMaterial extends ShaderMaterial {
  constructor(hasBack: boolean, grid: number) {
    const side = hasBack ? DoubleSide : FrontSide;
    super({ vertexShader, fragmentShader, side, clipping: true, polygonOffset: true, polygonOffsetFactor: 1 });
    const colours = ["lit", "shaded", "lines"].map((name) => [name, { value: new Color() }] as const);
    this.uniforms = { ...Object.fromEntries(colours), opacity: { value: 1 }, grid: { value: grid } };
  }

  paint(colourOf: (name: string) => string, seeThrough: boolean): void {
    for (const [name, uniform] of Object.entries(this.uniforms)) {
      if (uniform.value instanceof Color) uniform.value.set(colourOf(`solid-${name}`));
      if (name === "opacity") uniform.value = seeThrough ? 0.25 : 1;
    }
    this.transparent = seeThrough;
    this.depthWrite = !seeThrough;
  }
}
