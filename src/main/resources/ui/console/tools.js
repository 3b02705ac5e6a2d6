// The list of tools, and the page of one.
import { blank, el } from '../result/dom.js';
import { crumbs, heading, page, searchableTiles } from './layout.js';
import { href } from './routes.js';
import { runner } from './runner.js';

export function toolsPage(session, path, name) {
  const endpoint = session.endpoints.find((candidate) => candidate.path === path);
  const tool = endpoint?.tool(name);
  if (!tool) {
    return page(
      heading('Tools', 'Everything that an agent with your rights can call.'),
      name && blank('No such tool', `${name} does not exist, or is not offered to you.`),
      session.endpoints.map((each) => [el('h2.section', {}, 'At ', el('code', {}, `/${each.path}`)), toolTiles(each)]),
    );
  }
  return page(
    crumbs(el('a', { href: href('tools') }, 'Tools'), el('code', {}, name), badgeOf(tool)),
    heading(tool.title ?? name, tool.description),
    runner(session, href('tools', path, name), endpoint, tool),
  );
}

function toolTiles({ path, tools }) {
  const links = tools.map((tool) => ({
    href: href('tools', path, tool.name),
    title: tool.name,
    text: tool.description,
    badge: badgeOf(tool),
  }));
  return searchableTiles('tools', links);
}

function badgeOf({ annotations, _meta: meta }) {
  if (annotations?.readOnlyHint === false) return el('span.badge.warning', {}, 'makes changes');
  return meta?.['db2i-mcp/tool']?.kind === 'business' && el('span.badge.info', {}, 'business');
}
