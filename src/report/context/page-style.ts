export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #fff; --panel: #f4f5f7; --ink: #1b1f24; --faint: #555d68; --line: #c9ced6; --link: #0b57b8;
  --error: #b3202c; --warning: #825400; --advice: #0b57b8; --head: 80%; --fill: 92%; --colour: 65%;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #14171c; --panel: #1e232b; --ink: #e9ecf1; --faint: #a7afbb; --line: #49515e; --link: #86b9ff;
    --error: #ff9399; --warning: #e8b85a; --advice: #86b9ff; --head: 28%; --fill: 19%; --colour: 42%;
  }
}
* { box-sizing: border-box; }
body {
  max-width: 72rem; margin: 0 auto; padding: 1.5rem 1.25rem 4rem; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere;
}
h1 { margin: 0; font-size: 1.5rem; }
h2 { margin: 2rem 0 0.25rem; font-size: 1.15rem; }
p { margin: 0.25rem 0 0.75rem; }
a { color: var(--link); }
small, .help, .size, th { color: var(--faint); }
code, pre { font: 0.9em ui-monospace, monospace; }
pre { margin: 0.5rem; padding: 0.75rem; background: var(--panel); white-space: pre-wrap; }
:focus-visible { outline: 3px solid var(--link); outline-offset: -1px; }
nav { display: flex; flex-wrap: wrap; gap: 0.25rem 1.25rem; }

.figures, .files, .findings, .graph ul { margin: 0; padding: 0; list-style: none; }
.figures { display: flex; flex-wrap: wrap; gap: 0.75rem; margin: 1rem 0; }
.figures li { flex: 1 1 9rem; padding: 0.5rem 1rem; border-radius: 6px; background: var(--panel); color: var(--faint); }
.figures b { display: block; color: var(--ink); font-size: 1.5rem; }

.treemap { display: flex; height: 26rem; margin-bottom: 0.75rem; font-size: 0.8rem; }
section:not(#at-start) .treemap { height: 16rem; }
.cut, .cut > div, .tile, .part { display: flex; flex: 1 1 0; min-width: 0; min-height: 0; }
.cut.down, .tile { flex-direction: column; }
.tile, .part { container-type: size; overflow: hidden; background: hsl(var(--hue) var(--colour) var(--fill)); }
.tile { outline: 1.5px solid var(--page); outline-offset: -1.5px; }
.tile:has(:focus-visible) { z-index: 1; outline: 3px solid var(--ink); outline-offset: -1px; }
.part { box-shadow: inset -1px -1px hsl(var(--hue) var(--colour) var(--head)); }
.tile > a, .part p { display: flex; min-width: 0; margin: 0; padding: 0.2rem 0.45rem; white-space: nowrap; }
.tile > a { outline: 0; background: hsl(var(--hue) var(--colour) var(--head)); color: inherit; text-decoration: none; }
.tile > a:hover span { text-decoration: underline; }
.tile > a b { margin-left: 0.5em; }
.tile > a i { flex: 0 10000 auto; font-style: normal; }
.treemap span, .treemap i { overflow: hidden; text-overflow: ellipsis; }
.part p { flex-direction: column; }
.part b { font-weight: normal; }
@container (width < 3rem) or (height < 1.4rem) { .treemap :is(span, b, i) { opacity: 0; } }
@container (width < 7rem) { .tile > a :is(b, i) { display: none; } }
@container (height < 2.7rem) { .part p { flex-direction: row; gap: 0.5em; } }
@container (height < 2.7rem) and (width < 7rem) { .part b { display: none; } }
.c0 { --hue: 212; } .c1 { --hue: 28; } .c2 { --hue: 150; } .c3 { --hue: 280; } .c4 { --hue: 52; } .c5 { --hue: 345; }

.files > li { border-bottom: 1px solid var(--line); }
.files summary, .files > li > div { display: flex; gap: 0.5rem; padding: 0.3rem 0.25rem; }
.files summary::before, .files > li > div::before { flex: none; width: 0.75rem; content: ""; }
.files summary::before { content: "\\25B8"; }
.files [open] summary::before { content: "\\25BE"; }
.files :target { background: var(--panel); }
.files table { width: calc(100% - 1.25rem); margin: 0 0 0.5rem 1.25rem; }
.size { flex: none; margin-left: auto; }
summary { cursor: pointer; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: 0.25rem; font-weight: normal; text-align: left; vertical-align: top; }
td { border-top: 1px solid var(--line); }
th + th, td + td { width: 6rem; text-align: right; white-space: nowrap; }

.graph { overflow-x: auto; font-size: 0.85rem; }
.graph li { position: relative; display: flex; align-items: flex-start; }
.graph ul ul { position: relative; margin-left: 0.6rem; }
.graph ul ul li { padding-left: 0.9rem; border-left: 1px solid var(--faint); }
.graph ul ul li:last-child { border-color: transparent; }
.graph ul ul::before, .graph ul ul li::before { position: absolute; top: 0; height: 1.6rem; border-bottom: 1px solid var(--faint); content: ""; }
.graph ul ul::before { left: -0.6rem; width: 0.6rem; }
.graph ul ul li::before { left: -1px; width: calc(0.9rem + 1px); }
.graph ul ul li:last-child::before { border-left: 1px solid var(--faint); }
.graph ul ul li:first-child { border-image: linear-gradient(transparent 1.55rem, var(--faint) 0) 1; }
.graph ul ul li:only-child { border-image: none; }
.graph ul ul li:only-child::before { border-left: 0; }
.node { flex: none; max-width: 14rem; margin: 0.25rem 0; padding: 0.2rem 0.5rem; border: 1px solid var(--line); border-radius: 6px; background: var(--panel); text-decoration: none; }
.node small { display: block; }
.node.idle { border: 1px dashed var(--faint); background: none; }

.findings li { margin: 0.75rem 0; padding-left: 0.75rem; border-left: 4px solid var(--severity); }
.findings p { margin: 0; }
.findings b { color: var(--severity); }
.error { --severity: var(--error); } .warning { --severity: var(--warning); } .advice { --severity: var(--advice); }
`;
