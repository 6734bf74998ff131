// Pale where the level is flat, green on slopes and slate where too steep to walk, with a grid and a map laid over.
import { Color, DoubleSide, MeshLambertMaterial, type Plane, type Texture, Vector4 } from "three";

export interface FloorPaint {
  paint: { value: Texture | null };
  /** The map's corner and size. */
  paintArea: { value: Vector4 };
  paintStrength: { value: number };
}

export function floorPaint(): FloorPaint {
  return {
    paint: { value: null },
    paintArea: { value: new Vector4(0, 0, 1, 1) },
    paintStrength: { value: 0 },
  };
}

const DECLARATIONS = `
  varying vec3 place, localPlace;
  uniform vec3 wallColour;
  uniform sampler2D paint;
  uniform vec4 paintArea;
  uniform float paintStrength;

  // Fades out before its lines crowd together.
  float grid(float pitch) {
    vec2 pixel = fwidth(localPlace.xy) / pitch + 1e-6;
    vec2 gap = abs(fract(localPlace.xy / pitch + 0.5) - 0.5) / pixel;
    return (1.0 - min(min(gap.x, gap.y), 1.0)) * (1.0 - smoothstep(0.04, 0.2, max(pixel.x, pixel.y)));
  }
`;

const SURFACE = `
  float flatness = abs(normalize(cross(dFdx(place), dFdy(place))).z);
  vec3 ground = diffuseColor.rgb * (1.0 - 0.13 * grid(100.0) - 0.13 * grid(1000.0));
  ground *= mix(vec3(1.0), vec3(0.62, 0.8, 0.56), smoothstep(0.0, 0.3, sqrt(max(1.0 - flatness * flatness, 0.0))));
  vec2 onMap = (place.xy - paintArea.xy) / paintArea.zw;
  vec4 painted = texture2D(paint, onMap);
  if (onMap == clamp(onMap, 0.0, 1.0)) ground = mix(ground, painted.rgb, painted.a * paintStrength);
  diffuseColor.rgb = mix(wallColour, ground, smoothstep(0.69, 0.73, flatness));
`;

export function levelMaterial(
  floor: string,
  wall: string,
  cuts: Plane[],
  paint: FloorPaint,
): MeshLambertMaterial {
  const material = new MeshLambertMaterial({
    color: floor,
    flatShading: true,
    side: DoubleSide,
    clippingPlanes: cuts,
    clipShadows: true,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 1,
  });
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, paint, { wallColour: { value: new Color(wall) } });
    shader.vertexShader = `varying vec3 place, localPlace;\n${shader.vertexShader}`.replace(
      "#include <begin_vertex>",
      "$&\nplace = (modelMatrix * vec4(position, 1.0)).xyz;\nlocalPlace = position;",
    );
    shader.fragmentShader =
      DECLARATIONS + shader.fragmentShader.replace("#include <color_fragment>", `$&${SURFACE}`);
  };
  return material;
}
