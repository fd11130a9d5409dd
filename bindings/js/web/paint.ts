// The 3D materials. The water's vertices come from the engine's shader, so it is the surface that bodies float
// on. Its fine ripples, and the light on the bed, are only paint.
import { type Water, Waves, type World } from 'eider-physics/3d';
import * as THREE from 'three';

import { TIME_STEP } from './demo.js';

const RIPPLES = /* glsl */ `
  uniform float time;
  varying vec3 place;

  vec2 ripple(vec2 at) {
    at += 0.25 * sin(at.yx * vec2(1.7, 2.1) + time * vec2(0.7, -0.6));
    return sin(at * 5.3 + at.yx * 2.9 + time * vec2(1.3, 1.1)) + 0.6 * sin(at.yx * 9.1 - at * 4.7 - time * 1.7);
  }`;

const TILES = /* glsl */ `
  vec3 cell = (place + 0.07) / TILE;
  vec3 edge = abs(fract(cell) - 0.5) + 0.7 * fwidth(cell);
  vec3 grout = smoothstep(0.475, 0.5, edge) * step(1e-5, fwidth(cell));
  diffuseColor.rgb *= 1.0 - 0.16 * max(grout.x, max(grout.y, grout.z));`;

const UNDER_WATER = /* glsl */ `
  float depth = bounds.y - place.y;
  if (depth > 0.0 && all(lessThan(abs(place.xz), bounds.xz + 0.01))) {
    vec2 slope = ripple(place.xz + 0.4 * depth);
    float caustic = pow(max(0.0, 1.0 - 0.9 * min(abs(slope.x + 0.4 * slope.y), abs(slope.y - 0.4 * slope.x))), 7.0);
    diffuseColor.rgb *= exp(-depth * vec3(2.3, 0.62, 0.3)) * (1.0 + 0.4 * caustic * min(1.0, 3.0 * depth));
  }`;

const SURFACE_VERTEX = /* glsl */ `
  varying vec3 place;
  varying vec3 swell;

  void main() {
    place = ed_water_position(position.xz);
    swell = ed_water_normal(position.xz);
    gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.0);
  }`;

const SURFACE_FRAGMENT = /* glsl */ `
  varying vec3 swell;

  void main() {
    vec2 slope = 0.035 * ripple(1.3 * place.xz);
    vec3 normal = normalize(swell + vec3(slope.x, 0.0, slope.y));
    vec3 toEye = normalize(cameraPosition - place);
    float mirrored = 0.03 + 0.97 * pow(1.0 - max(dot(normal, toEye), 0.0), 4.0);
    float glint = pow(max(dot(reflect(-toEye, normal), normalize(vec3(-0.45, 0.55, -0.7))), 0.0), 260.0);
    vec3 color = mix(vec3(0.1, 0.62, 0.8), vec3(0.9, 0.96, 1.0), min(1.0, 1.5 * mirrored + glint));
    gl_FragColor = vec4(color, min(0.9, 0.3 + 0.6 * mirrored + 0.4 * glint));
  }`;

export class Paint {
  readonly surfaces: THREE.Mesh[] = [];
  private readonly water?: Water;
  private readonly uniforms = {
    time: { value: 0 },
    /** The water's half width, level and half length. It is centred on the origin. */
    bounds: { value: new THREE.Vector3() },
    ed_water: { value: new Float32Array() as Float32Array },
  };

  constructor(private readonly world: World) {
    this.water = world.waters[0];
    if (!this.water) return;
    const { position, size } = this.water.settings;
    this.uniforms.bounds.value.set(size.x / 2, position.y, size.z / 2);
    this.surfaces.push(new THREE.Mesh(
      new THREE.PlaneGeometry(size.x, size.z, 48, 36).rotateX(-Math.PI / 2),
      new THREE.ShaderMaterial({
        uniforms: this.uniforms,
        vertexShader: Waves.shader() + SURFACE_VERTEX,
        fragmentShader: RIPPLES + SURFACE_FRAGMENT,
        transparent: true,
      }),
    ));
  }

  material(color: THREE.Color, isTiled: boolean): THREE.Material {
    const material = new THREE.MeshPhongMaterial({ color, shininess: 60, specular: isTiled ? 0 : 0x444444 });
    const paint = (isTiled ? TILES.replace('TILE', this.water ? '0.4' : '1.0') : '') + (this.water ? UNDER_WATER : '');
    material.customProgramCacheKey = () => paint;
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.uniforms);
      shader.vertexShader = `varying vec3 place;\n${shader.vertexShader}`
        .replace('#include <begin_vertex>', '$&\nplace = (modelMatrix * vec4(position, 1.0)).xyz;');
      shader.fragmentShader = `uniform vec3 bounds;${RIPPLES}\n${shader.fragmentShader}`
        .replace('#include <color_fragment>', `$&${paint}`);
    };
    return material;
  }

  update(blend: number): void {
    const timeOffset = (blend - 1) * TIME_STEP;
    this.uniforms.time.value = this.world.waterTime + timeOffset;
    if (this.water) this.uniforms.ed_water.value = this.water.getUniforms([0, 0, 0], timeOffset);
  }
}
