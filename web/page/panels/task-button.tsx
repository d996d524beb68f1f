import { once, type Task } from "../use-task";

interface Props {
  task: Task;
  label: string;
  stopLabel?: string;
  primary?: boolean;
  disabled?: boolean;
  work: Parameters<Task["start"]>[0];
}

// Starts a task, and while it runs, stops it.
export function TaskButton({ task, label, stopLabel = "Cancel", primary, disabled, work }: Props) {
  return (
    <button
      class={primary && !task.running ? "primary" : undefined}
      disabled={disabled && !task.running}
      onClick={once(task.running ? task.stop : () => task.start(work))}
    >
      {task.running ? stopLabel : label}
    </button>
  );
}
