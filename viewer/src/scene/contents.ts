import { Box3, Group, Plane, Scene, Vector3 } from "three";
import { Lengths } from "../format";
import { nearest } from "../plot";
import { Ramp } from "../ramp";
import type { Show } from "../runs/chart";
import type { Run } from "../runs/run";
import { rangeOf } from "../table";
import { themeColour } from "../theme";
import { type Sight, spreadOver, type Subject } from "./framing";
import { Markers, ring } from "./markers";
import { pathOf } from "./path";
import { Player } from "./player";
import type { Exhibit } from "./stage";
import { World } from "./world";

/** More markers of one kind would bury the path, so only those nearest to the cursor are drawn. */
const mostMarkers = 100;
/** Kept in sight round the path: enough for the player's box. */
const headroom = 76;

/** A longer show is drawn with thin, jagged lines, which are many times quicker without a graphics card. */
export const isShort = ({ runs }: Show): boolean => runs.reduce((rows, run) => rows + run.table.rows, 0) <= 12_000;

const rowsOf = (run: Run) => Array.from({ length: run.table.rows }, (_, row) => row);

/** All that the scene holds. */
export class Contents extends Scene implements Exhibit {
  readonly cut = new Plane();
  readonly subject: Subject;
  readonly bounds = new Box3();
  /** Set when one run is drawn, and so can be coloured by speed. */
  readonly ramp: Ramp | undefined;
  readonly lengths: Lengths;
  private readonly worlds: World[];
  private readonly figures: { run: Run; group: Group; player: Player }[];
  private readonly themed: { markers: Markers; colour: string }[] = [];

  constructor(private readonly show: Show) {
    super();
    const { data, timeline } = show;
    const runs = show.runs.filter((run) => run.hasPath);
    const [first] = runs;
    if (first && show.runs.length === 1 && first.table.columns.has("speed"))
      this.ramp = new Ramp(data.ramp, rangeOf(rowsOf(first).map((row) => first.table.number("speed", row))));
    this.lengths = new Lengths(first?.scale ?? 1);
    this.worlds = data.worlds.map((world) => new World(world, this.cut, this.lengths.grid));
    for (const world of this.worlds) this.add(world);

    const box = new Box3();
    this.figures = runs.map((run) => {
      const player = new Player(run);
      const group = new Group().add(player, ...pathOf(run, this.ramp, isShort(show)), ...this.eventMarkers(run));
      this.add(group);
      const point = new Vector3();
      for (const row of rowsOf(run)) box.expandByPoint(point.fromArray(run.position(row)));
      return { run, group, player };
    });
    // With no box to go by, the unit of length is unknown.
    const size = box.min.distanceTo(box.max);
    box.expandByScalar(runs.some((run) => run.body(0).length > 0) ? headroom : size / 20 || 1);
    this.subject = { box, sights: this.sightsAlong(runs) };
    this.bounds.setFromObject(this).union(box);
    for (const run of runs) this.worlds[run.world ?? -1]?.addTravel(run, this.bounds);

    for (const { run, at } of data.differences) {
      const differing = show.runs[run];
      if (!differing?.hasPath) continue;
      const row = timeline.rowOf(differing, nearest(timeline.times, at));
      const markers = new Markers([differing.position(Math.max(row, 0))], ring, 32);
      this.themed.push({ markers, colour: "alert" });
      this.add(markers);
    }
  }

  /** Moves everything to the cursor, and returns where the first player on show stands. Its world is the one drawn. */
  update(): Vector3 | undefined {
    const shown = this.figures.filter(({ run }) => run.shown.value);
    const leader = [...shown, ...this.figures].find(({ run }) => run.world !== null)?.run;
    this.worlds.forEach((world, i) => {
      world.visible = i === leader?.world;
      if (leader && world.visible) world.moveTo(leader, this.show.timeline.rowOf(leader));
    });
    for (const { run, group, player } of this.figures) {
      group.visible = run.shown.value;
      player.standAt(this.show.timeline.rowOf(run));
    }
    return shown.find(({ player }) => player.visible)?.player.position;
  }

  paint(seeThrough: boolean): void {
    for (const world of this.worlds) world.paint(seeThrough);
    for (const { markers, colour } of this.themed) markers.material.color.set(themeColour(colour));
  }

  private sightsAlong(runs: Run[]): Sight[] {
    const all = runs.flatMap((run) => spreadOver(rowsOf(run)).map((row) => ({ run, row })));
    return spreadOver(all).map(({ run, row }) => ({
      point: new Vector3().fromArray(run.position(row)),
      world: () => {
        const world = this.worlds[run.world ?? -1];
        world?.moveTo(run, row);
        return world;
      },
    }));
  }

  private eventMarkers(run: Run): Markers[] {
    return this.show.data.glyphs.flatMap(({ event, path }) => {
      const rows = run.events.get(event);
      if (!rows) return [];
      const markers = new Markers(
        rows.map((row) => run.position(row)),
        path,
        15,
      );
      const { timeline } = this.show;
      timeline.cursor.watch(() => {
        const first = Math.min(nearest(rows, timeline.rowOf(run)) - mostMarkers / 2, rows.length - mostMarkers);
        markers.geometry.setDrawRange(Math.max(first, 0), mostMarkers);
      });
      if (this.show.runs.length > 1) markers.material.color.set(run.colour);
      else this.themed.push({ markers, colour: "ink" });
      return [markers];
    });
  }
}
