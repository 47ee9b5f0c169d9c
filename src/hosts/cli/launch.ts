#!/usr/bin/env node
// The executable.
import { launch } from "./load-chunks.ts";

launch(__dirname, require);
