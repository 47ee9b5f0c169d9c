// Node's own `spawn`, which on Windows can also start the `.cmd` files that npm installs.
declare module "cross-spawn" {
  import type { ChildProcessWithoutNullStreams, SpawnOptionsWithoutStdio } from "node:child_process";

  export default function spawn(
    command: string,
    args: readonly string[],
    options: SpawnOptionsWithoutStdio,
  ): ChildProcessWithoutNullStreams;
}
