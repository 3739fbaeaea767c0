#!/usr/bin/env node
import { serve } from './serve.js';

await serve(['mcp', ...process.argv.slice(2)]);
