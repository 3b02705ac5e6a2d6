// One table's page. Each tab has an address of its own, and is shown to a caller who has its tools.
import { blank, el, fill, joined, warned } from '../../result/dom.js';
import { crumbs, heading, obstacle, page, tabs } from '../layout.js';
import { loading, pageSignal } from '../loading.js';
import { dataHref, spelled, split, tableLink, typeBadge } from '../names.js';
import { href } from '../routes.js';
import { hasBuiltIn, readerOf, sharingReaderOf } from '../session.js';
import { columnsTab } from './columns.js';
import { ddlTab } from './ddl.js';
import { historyTab } from './history.js';
import { keysTab } from './keys.js';
import { relationsTab } from './relations.js';
import { rowsTab } from './rows.js';
import { usesTab } from './uses.js';

/** A tab is made from the table that `subjectOf` gives. It needs any one of its tools, and may be `notFor` a type. */
const TABS = [
  { name: 'columns', title: 'Columns', make: columnsTab, tools: ['describe_table'] },
  { name: 'rows', title: 'Rows', make: rowsTab, tools: ['execute_query'] },
  { name: 'keys', title: 'Keys and members', make: keysTab, tools: ['describe_table'] },
  { name: 'relations', title: 'Relations', make: relationsTab, tools: ['describe_table'] },
  { name: 'ddl', title: 'DDL', make: ddlTab, tools: ['get_object_ddl'] },
  { name: 'uses', title: 'Used by', make: usesTab, tools: ['where_used', 'get_related_objects'] },
  { name: 'history', title: 'History', make: historyTab, tools: ['row_history'], notFor: 'V' },
];

/** The names are those of the address: in any letter case, and SQL names or system names. */
export function tablePage(session, system, schema, table, tabName = TABS[0].name) {
  const signal = pageSignal();
  const libraryLink = el('a', { href: href('data', system, schema) }, schema);
  const head = heading(table);

  async function content() {
    const described = await sharingReaderOf(session, system)('describe_table', { schema, table });
    // The answer is shared, so it comes even after the user has left. The tab must not start its calls then.
    signal.throwIfAborted();
    if (!described.table) return blank('No such table', described.warnings?.join(' '));
    const subject = subjectOf(session, system, described);
    fill(libraryLink, subject.schema);
    fill(head.querySelector('h1'), subject.name);
    fill(head.querySelector('p'), summaryOf(subject));

    const offered = TABS.filter(({ tools, notFor }) => tools.some(subject.offers) && notFor !== subject.type);
    const tab = offered.find(({ name }) => name === tabName);
    const links = offered.map(({ name, title }) => ({ href: subject.tabHref(name), title, current: name === tabName }));
    return [
      warned(described.warnings),
      tabs('About this table', links),
      tab ? tab.make(subject) : blank('Not available', 'The table has no such tab, or you lack the tool for it.'),
    ];
  }

  const wayBack = crumbs(el('a', { href: dataHref(system) }, `Libraries of ${system}`), libraryLink);
  return page(wayBack, head, obstacle(session, system, ['describe_table']) ?? loading(content));
}

/** The table under the catalog's names, with `args` that name it to a tool, and `read` to call one on its system. */
function subjectOf(session, system, described) {
  const { schema_name: schema, table_name: name, system_table_name: systemName, table_type: type } = described.table;
  return {
    session,
    system,
    described,
    schema,
    name,
    systemName,
    type,
    args: { schema: spelled(schema), table: spelled(name) },
    read: readerOf(session, system),
    offers: (tool) => hasBuiltIn(session, tool),
    tabHref: (tab) => `${dataHref(system, schema, name)}/${tab}`,
  };
}

function summaryOf({ system, name, systemName, type, described }) {
  const { table, business_description: meaning, physical_files: files = [] } = described;
  const links = files.map((file) => tableLink(system, ...split(file)));
  const parts = [
    table.table_text,
    meaning !== table.table_text && meaning,
    systemName !== name && `system name ${systemName}`,
    files.length > 0 && ['over ', joined(links, ', ')],
  ];
  return [typeBadge(type), ' ', joined(parts.filter(Boolean), ' · ')];
}
