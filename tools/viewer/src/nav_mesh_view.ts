// The navigation mesh, with a tint for each island, and the links that join its parts.
import {
  BufferGeometry,
  Color,
  CustomBlending,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  LineBasicMaterial,
  LineSegments,
  type Material,
  Mesh,
  MeshBasicMaterial,
  OneFactor,
  type Plane,
} from "three";
import { byId } from "./dom";
import type { NavMeshEntry } from "./manifest";
import { counted } from "./numbers";
import type { Recording } from "./recording";
import { WideLine } from "./wide_line";

const LARGEST_ISLAND = new Color("#12a5e0");
const OTHER_ISLANDS = ["#ff9a1f", "#c04fe0", "#8cc61e", "#ff5f8f", "#e0c000"].map((tint) => new Color(tint));
/** cm over the floor. */
const LIFT = 6;

/** cm */
const MOST_SLACK = 250;

/**
 * Only a polygon's corners have heights, so on uneven ground its middle may be buried. It is drawn as if nearer
 * by its `slack`, and blended in among the opaque things, before the characters, which then cover it.
 */
function asPaint<T extends Material>(material: T): T {
  material.setValues({ depthWrite: false, blending: CustomBlending, blendSrcAlpha: OneFactor });
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `attribute float slack;\n${shader.vertexShader}`.replace(
      "#include <project_vertex>",
      `$&
      gl_Position = projectionMatrix * vec4(mvPosition.xyz * max(1.0 - slack / length(mvPosition.xyz), 0.5), 1.0);`,
    );
  };
  return material;
}

function noteOn(mesh: NavMeshEntry | null): string {
  if (!mesh) return "This mesh is too large to record.";
  const islands = `${counted(mesh.islands, "island")}${mesh.islands > 1 ? ", the largest in blue. No path leads from one to another" : ""}.`;
  return mesh.is_whole ? islands : `${islands} Only the part nearest the crowd is recorded.`;
}

export class NavMeshView extends Group {
  private readonly faces: Mesh;
  private readonly edges: LineSegments;
  private readonly note = byId("mesh-note", HTMLElement);
  private built: NavMeshEntry | null = null;

  constructor(
    private readonly recording: Recording,
    clippingPlanes: Plane[],
  ) {
    super();
    this.faces = new Mesh(
      new BufferGeometry(),
      asPaint(new MeshBasicMaterial({ vertexColors: true, opacity: 0.5, side: DoubleSide, clippingPlanes })),
    );
    this.edges = new LineSegments(
      new BufferGeometry(),
      asPaint(new LineBasicMaterial({ color: "#0b4a70", opacity: 0.4, clippingPlanes })),
    );
    this.edges.renderOrder = 1;
    const links = new WideLine({ color: "#7a2fd0", linewidth: 3, clippingPlanes });
    links.showSegments(recording.manifest.links.flat(2));
    this.add(this.faces, this.edges, links);
    this.position.z = LIFT;
  }

  /** The mesh of that profile in that frame. If it has none, that of the first to have one. */
  show(isWanted: boolean, index: number, profile: number | undefined): void {
    const all = this.recording.manifest.navigation?.meshes ?? [];
    this.visible = isWanted && all.length > 0;
    this.note.hidden = !this.visible;
    if (!this.visible) return;
    const own = all.find(({ profiles }) => profile !== undefined && profiles.includes(profile)) ?? all[0];
    const { mesh } = all.reduce(
      (latest, next) => (next.frame <= index && next.profiles[0] === own.profiles[0] ? next : latest),
      own,
    );
    this.note.textContent = noteOn(mesh);
    this.faces.visible = this.edges.visible = mesh !== null;
    if (mesh && mesh !== this.built) this.build(mesh);
  }

  private build(mesh: NavMeshEntry): void {
    const { corners, island, is_rim } = this.recording.table(mesh.polygons);
    const { x, y, z } = this.recording.table(mesh.vertices);
    const [places, tints, slacks, triangles, sides]: number[][] = [[], [], [], [], []];
    for (let polygon = 0, first = 0; polygon < corners.length; first += corners[polygon++]) {
      const tint =
        island[polygon] === 0 ? LARGEST_ISLAND : OTHER_ISLANDS[(island[polygon] - 1) % OTHER_ISLANDS.length];
      const shade = is_rim[polygon] ? 0.45 : 1;
      const heights = z.subarray(first, first + corners[polygon]);
      const slack = Math.min(1.5 * (Math.max(...heights) - Math.min(...heights)), MOST_SLACK);
      for (let k = 0; k < corners[polygon]; ++k) {
        places.push(x[first + k], y[first + k], z[first + k]);
        tints.push(shade * tint.r, shade * tint.g, shade * tint.b);
        slacks.push(slack);
        sides.push(first + k, first + ((k + 1) % corners[polygon]));
        if (k >= 2) triangles.push(first, first + k - 1, first + k);
      }
    }
    const position = new Float32BufferAttribute(places, 3);
    const slack = new Float32BufferAttribute(slacks, 1);
    for (const [part, indices] of [
      [this.faces, triangles],
      [this.edges, sides],
    ] as const) {
      part.geometry.dispose();
      part.geometry = new BufferGeometry()
        .setAttribute("position", position)
        .setAttribute("slack", slack)
        .setIndex(indices);
    }
    this.faces.geometry.setAttribute("color", new Float32BufferAttribute(tints, 3));
    this.built = mesh;
  }
}
