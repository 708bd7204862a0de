import type { ReactNode } from 'react';
import { EFFECT_LABELS, NOTICE_EFFECTS } from '../../../shared/notice.ts';
import { useOverview } from '../../api/queries.ts';
import { useUrlParam } from '../../hooks/use-url-param.ts';
import { Select } from '../kit/index.ts';

type Option = [value: string, label: string];

/** The filters by outcome, project and hook, which are kept in the address. */
export function NoticeChoices(): ReactNode {
  const [project] = useUrlParam('project');
  const { projects = [], guards = [], helpers = [] } = useOverview().data ?? {};
  const names = new Map(projects.map(({ folder, name }) => [folder, name]));
  const hooks = [...guards, ...helpers]
    .filter((hook) => !project || hook.project === project)
    .map(
      (hook): Option => [hook.id, project || names.size < 2 ? hook.name : `${names.get(hook.project)}: ${hook.name}`],
    )
    .sort(([, a], [, b]) => a.localeCompare(b));
  return (
    <>
      <Choice
        param="effect"
        label="Outcome"
        all="Every outcome"
        options={NOTICE_EFFECTS.map((it) => [it, EFFECT_LABELS[it]])}
      />
      <Choice param="project" label="Project" all="Every project" options={[...names]} />
      <Choice param="guardId" label="Hook" all="Every hook" options={[['none', 'Not attributed'], ...hooks]} />
    </>
  );
}

function Choice(props: { param: string; label: string; all: string; options: Option[] }): ReactNode {
  const [chosen, choose] = useUrlParam(props.param);
  const options = new Map([['', props.all], ...props.options]);
  if (!options.has(chosen)) options.set(chosen, chosen);
  return (
    <Select aria-label={props.label} value={chosen} onChange={(event) => choose(event.target.value)}>
      {[...options].map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </Select>
  );
}
