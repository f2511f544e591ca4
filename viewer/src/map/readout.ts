import { MathUtils, type Vector3 } from "three";
import type { MapData } from "../data";
import { box, button, element, facts } from "../dom";
import type { Lengths } from "../format";
import type { Footing, Footings } from "./footing";
import { titleOf } from "./things";

/** A point of a surface. */
export interface Spot {
  point: Vector3;
  normal: Vector3;
  thing: number;
  footing: Footing | undefined;
}

function copyable(text: string): HTMLElement {
  const code = element("code", {}, text);
  const copy = button("Copy", () => {
    getSelection()?.selectAllChildren(code);
    // A page that came by plain HTTP has no clipboard, and leaves the text selected.
    if (isSecureContext)
      navigator.clipboard.writeText(text).then(
        () => (copy.textContent = copy.ariaLabel = "Copied"),
        () => undefined,
      );
  });
  return box("setting", code, copy);
}

/** Says what is under the pointer, and what the last two clicks found. */
export class Readout {
  private readonly pointed = box("pointed");
  private readonly clicked = box("clicked");
  readonly element = element(
    "section",
    { className: "readout card", ariaLabel: "Surface" },
    this.pointed,
    this.clicked,
  );

  constructor(
    private readonly data: MapData,
    private readonly lengths: Lengths,
    private readonly footings: Footings,
  ) {
    this.point(undefined);
    this.click([]);
  }

  point(spot: Spot | undefined): void {
    const slope = spot && MathUtils.radToDeg(Math.acos(MathUtils.clamp(spot.normal.z, -1, 1)));
    const thing = this.data.things[spot?.thing ?? -1];
    this.pointed.replaceChildren(
      facts([
        [
          "Position",
          spot?.point
            .toArray()
            .map((part) => this.lengths.number(part))
            .join(", ") ?? "",
        ],
        ["Slope", slope === undefined ? "" : `${Number(slope.toFixed(2))}°`],
        ["Entity", thing ? titleOf(thing) : ""],
        ["Can stand", spot ? this.verdict(spot) : ""],
      ]),
    );
  }

  /** The latest is last. */
  click(spots: Spot[]): void {
    const [to, from] = [spots.at(-1), spots.at(-2)];
    const hint = (text: string) => element("p", {}, text);
    if (!to) {
      this.clicked.replaceChildren(hint("Click a surface to stand the player on it. Click a second to measure."));
      return;
    }
    const settings = to.footing
      ? this.footings.settingsFor(to.footing).map(copyable)
      : [hint("The player cannot be put there.")];
    this.clicked.replaceChildren(
      ...settings,
      from ? this.measures(to.point.clone().sub(from.point)) : hint("Click a second point to measure."),
    );
  }

  private measures({ x, y, z }: Vector3): HTMLElement {
    const { lengths } = this;
    return facts([
      ["Level distance", lengths.withUnit(Math.hypot(x, y))],
      ["Rise", lengths.withUnit(z)],
      ["Along x and y", `${lengths.number(x)}, ${lengths.number(y)}`],
    ]);
  }

  private verdict({ point, normal, footing }: Spot): string {
    const isFloor = normal.z >= this.data.leastFloorRise;
    if (!this.data.obstacles) return "not known, since gravity is not along z";
    if (!footing) return isFloor ? "no, there is no room" : "no, it is too steep";
    if (!footing.stands) return isFloor ? "no, the player slides off what is over it" : "no, it is too steep";
    const triggers = footing.triggers
      .map((place) => this.data.things[place])
      .map((thing) => (thing ? titleOf(thing) : "a trigger"));
    const how = [
      footing.isDucked && "ducked",
      footing.isAbove && `${this.lengths.withUnit(footing.feet.z - point.z)} above it`,
      !footing.isAbove && !isFloor && "on an edge or a clip",
    ].filter(Boolean);
    return [how.length > 0 ? `only ${how.join(" and ")}` : "yes", ...triggers].join(", inside ");
  }
}
