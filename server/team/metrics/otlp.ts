import type { Meter } from '@opentelemetry/api';
import { OTLPMetricExporter } from '@opentelemetry/exporter-metrics-otlp-proto';
import { detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import { MeterProvider, MetricReader, type ResourceMetrics } from '@opentelemetry/sdk-metrics';
import { STATES, type State } from '../../../shared/states.ts';
import type { MachineIdentity } from '../identity.ts';
import type { ReportProject } from '../report/format.ts';

interface Readings {
  projects: ReportProject[];
  openIncidents: number;
  uncheckedCalls: number;
}

/** Queries depend on these numbers. A state is a value and not a label, so that a mended guard leaves no stale series. */
const STATE_NUMBERS: Record<State, number> = {
  unguarded: 0,
  'locked-out': 1,
  unproven: 2,
  'at-risk': 3,
  protected: 4,
  off: 5,
};

class OneReading extends MetricReader {
  protected async onShutdown(): Promise<void> {}
  protected async onForceFlush(): Promise<void> {}
}

/** Each push has a provider of its own, because a lasting one would go on repeating guards that are gone. */
export async function pushMetrics(machine: MachineIdentity, readings: Readings): Promise<void> {
  checkEnvironment(process.env);
  const own = { 'service.name': 'guardwatch', 'service.instance.id': machine.id };
  const resource = resourceFromAttributes(own).merge(detectResources({ detectors: [envDetector] }));
  const reader = new OneReading({ cardinalitySelector: () => Number.MAX_SAFE_INTEGER });
  const provider = new MeterProvider({ resource, readers: [reader] });
  record(provider.getMeter('guardwatch'), machine.name, readings);
  await send((await reader.collect()).resourceMetrics);
}

/** The standard variables that the exporter does not read by itself. */
function checkEnvironment(env: NodeJS.ProcessEnv): void {
  if (env.OTEL_SDK_DISABLED?.trim().toLowerCase() === 'true') throw new Error('OTEL_SDK_DISABLED is true.');
  if ((env.OTEL_EXPORTER_OTLP_METRICS_PROTOCOL || env.OTEL_EXPORTER_OTLP_PROTOCOL)?.trim().toLowerCase() === 'grpc') {
    throw new Error(
      "guardwatch does not speak gRPC. Set OTEL_EXPORTER_OTLP_METRICS_PROTOCOL to http/protobuf, and OTEL_EXPORTER_OTLP_METRICS_ENDPOINT to the collector's HTTP address.",
    );
  }
}

function record(meter: Meter, machine: string, { projects, openIncidents, uncheckedCalls }: Readings): void {
  const gauge = (name: string, description: string) => meter.createGauge(`guardwatch.${name}`, { description });
  const legend = Object.entries(STATE_NUMBERS).map(([state, number]) => `${number} ${state}`);
  const states = gauge('guard.state', legend.join(', '));
  const failsClosed = gauge('guard.fails_closed', '1 if the guard is proven to refuse calls when it breaks');
  for (const project of projects) {
    for (const guard of project.guards) {
      const labels = { machine, project: project.name, guard: guard.name, guard_id: guard.id, event: guard.event };
      states.record(STATE_NUMBERS[guard.state], labels);
      failsClosed.record(Number(guard.failMode === 'closed'), labels);
    }
  }
  const guards = projects.flatMap((project) => project.guards);
  const counts = gauge('guards', 'Guards in each state');
  for (const state of STATES) counts.record(guards.filter((guard) => guard.state === state).length, { machine, state });
  gauge('incidents.open', 'Open incidents').record(openIncidents, { machine });
  gauge('calls.unchecked', 'Calls that ran after a guard failed, in the last day').record(uncheckedCalls, { machine });
}

async function send(metrics: ResourceMetrics): Promise<void> {
  const exporter = new OTLPMetricExporter();
  const { code, error } = await new Promise<{ code: number; error?: NodeJS.ErrnoException }>((resolve) =>
    exporter.export(metrics, resolve),
  );
  await exporter.shutdown();
  if (code !== 0) throw new Error(`the collector did not take them (${error?.message || error?.code}).`);
}
