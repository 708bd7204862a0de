import type { Concern, Preview, RepairRun } from '../../shared/repair.ts';
import type { Monitor, ProjectView } from '../guards/monitor.ts';
import { membersOf } from '../store/incident-members.ts';
import { getIncident } from '../store/incidents.ts';
import { readRun, type StoredRun } from '../store/repairs.ts';
import { applyPlan, undoRun } from './apply.ts';
import { Refusal } from './draft.ts';
import { type Plan, planRepairs, proposalsIn, type Wanted } from './plan.ts';
import { previewOf, showRun } from './preview.ts';
import type { Proposal } from './proposal.ts';
import { storedScene } from './stage.ts';

const MOST_PLANS_KEPT = 20;
/** A user-level file is mended in the first project. Beyond this many, the button stays for another press. */
const MOST_PROJECTS_AT_ONCE = 10;

/** The daemon's repairs. A page can apply only a plan that was worked out here, and only by its name. */
export class RepairDesk {
  readonly #monitor: Monitor;
  readonly #plans = new Map<string, Plan>();
  readonly #proposals = new WeakMap<ProjectView, Promise<Proposal[]>>();

  constructor(monitor: Monitor) {
    this.#monitor = monitor;
  }

  /** Whether a repair suggests itself. Runs no hook, so the trial may still turn it down. */
  async hasRepair(concern: Concern): Promise<boolean> {
    const { db } = this.#monitor;
    const { views, wanted } = this.#scopeOf(concern);
    for (const view of views) {
      const proposals = this.#proposals.get(view) ?? proposalsIn(storedScene(db, view.inventory, view.assessment), db);
      this.#proposals.set(view, proposals);
      if ((await proposals).some(({ obstacle, answers }) => !obstacle && answers.some(wanted))) return true;
    }
    return false;
  }

  async preview(concern: Concern): Promise<Preview> {
    const { views, wanted } = this.#scopeOf(concern);
    const launches = views.map(({ inventory }) => inventory.setup.launch);
    const plan = await planRepairs(this.#monitor, launches, { wanted });
    const preview = previewOf(plan);
    if (preview.name) this.#plans.set(preview.name, plan);
    for (const name of [...this.#plans.keys()].slice(0, -MOST_PLANS_KEPT)) this.#plans.delete(name);
    return preview;
  }

  apply(name: string): RepairRun {
    const plan = this.#plans.get(name);
    if (!plan) throw new Refusal('This repair is no longer on offer. Press Fix again to have it worked out afresh.');
    const run = applyPlan(this.#monitor.db, plan);
    this.#plans.delete(name);
    return this.#publish(run);
  }

  undo(id: number): RepairRun {
    const run = readRun(this.#monitor.db, id);
    if (!run) throw new Refusal('There is no such repair.');
    return this.#publish(undoRun(this.#monitor.db, run));
  }

  #publish(run: StoredRun): RepairRun {
    for (const folder of new Set(run.subjects.map(({ project }) => project))) this.#monitor.refresh(folder);
    this.#monitor.events.emit('changed', 'repairs');
    return showRun(run);
  }

  #scopeOf(concern: Concern): { views: ProjectView[]; wanted: Wanted } {
    const { db } = this.#monitor;
    const viewsOf = (folders: string[]): ProjectView[] =>
      this.#monitor
        .projects()
        .filter(({ folder }) => folders.includes(folder))
        .slice(0, MOST_PROJECTS_AT_ONCE);
    if (!('incidentId' in concern)) {
      const wanted: Wanted = ({ standing, finding }) =>
        standing?.id === concern.guardId && finding.causeId === concern.causeId;
      return { views: viewsOf([concern.project]), wanted };
    }
    const incident = getIncident(db, concern.incidentId);
    const members = incident?.open ? membersOf(db, incident.id).filter(({ leftAt }) => leftAt === null) : [];
    const wanted: Wanted = ({ standing, finding }) => {
      if (!standing) return members.some((member) => member.finding?.causeId === finding.causeId);
      const isTheCause =
        incident?.kind === 'guard-weakened' ? finding.rule.startsWith('on-failure') : finding.severity === 'error';
      return isTheCause && members.some(({ guard }) => guard?.id === standing.id);
    };
    return { views: viewsOf(members.map(({ project }) => project)), wanted };
  }
}
