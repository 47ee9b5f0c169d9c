#!/usr/bin/env node
// The executable. The check of Node's version comes first, because the other imports may fail on an old Node.
import "../../../scripts/check-node.cjs";
import { launch } from "./load-chunks.ts";

launch(__dirname, require);
