// Gathers a table's relations: from the business YAML of both sides, from foreign keys, and from code files.
import { blank, el, warned } from '../../result/dom.js';
import { ask, loading } from '../loading.js';
import { spelled, split } from '../names.js';
import { diagram } from './diagram.js';
import { constraintsOf } from './keys.js';

/** Each costs a call, to learn the columns of its foreign key. */
const MOST_CHILDREN_ASKED = 8;
const REVERSED = { 'many-to-one': 'one-to-many', 'one-to-many': 'many-to-one' };

export function relationsTab(subject) {
  return loading(async () => {
    const warnings = [];
    async function rowsOf(tool, args) {
      if (!subject.offers(tool)) return [];
      const answer = await (args ? subject.read(tool, args) : ask(subject.session.main, tool));
      if (answer.truncated) warnings.push(`Some relations may be missing, since the answer of ${tool} was cut.`);
      return answer.data;
    }
    const relations = merged([
      ...(await parents(subject, rowsOf)),
      ...(await children(subject, rowsOf)),
      ...declaredHere(subject),
      ...(await declaredElsewhere(subject, rowsOf)),
    ]);
    const none = blank('No relations are known', 'They come from foreign keys, and from the business YAML.');
    return [warned(warnings), relations.length > 0 ? el('section.card', {}, diagram(subject, relations)) : none];
  });
}

// A relation has the other `table` as a library and a name, its `join` as pairs of a column here and a column there,
// its `cardinality` as seen from here, and `notes`.

async function parents({ args }, rowsOf) {
  const keys = constraintsOf(await rowsOf('get_table_constraints', args)).filter(({ parent }) => parent);
  return keys.map((key) => relationOf(key.parent, pairsOf(key), 'many-to-one', 'foreign key'));
}

async function children(subject, rowsOf) {
  const dependents = await rowsOf('get_related_objects', subject.args);
  const tables = dependents
    .filter((row) => row.sql_object_type === 'FOREIGN KEY')
    .map((row) => `${row.schema_name}.${row.sql_name}`);
  const relations = [];
  for (const [index, table] of [...new Set(tables)].map(split).entries()) {
    const args = { schema: spelled(table[0]), table: spelled(table[1]) };
    const rows = index < MOST_CHILDREN_ASKED ? await rowsOf('get_table_constraints', args) : [];
    const joins = constraintsOf(rows)
      .filter(({ parent }) => parent && isSubject(subject, parent))
      .map((key) => swapped(pairsOf(key)));
    relations.push(
      ...(joins.length > 0 ? joins : [[]]).map((join) => relationOf(table, join, 'one-to-many', 'foreign key')),
    );
  }
  return relations;
}

function declaredHere({ described: { relations = [], data: columns } }) {
  return [
    ...relations.map(({ table, join, cardinality, description }) =>
      relationOf(split(table), Object.entries(join), cardinality, description),
    ),
    ...columns
      .filter(({ lookup }) => lookup)
      .map(({ column_name: name, lookup }) =>
        relationOf(
          split(lookup.table),
          [[name, lookup.key]],
          'many-to-one',
          `code file${lookup.where ? `, where ${lookup.where}` : ''}`,
        ),
      ),
  ];
}

/** A relation is declared once, on either of its tables. */
async function declaredElsewhere(subject, rowsOf) {
  const annotations = await rowsOf('get_business_context');
  return annotations.flatMap(({ table, relations }) =>
    relations
      .filter((relation) => table.includes('.') && isSubject(subject, split(relation.table)))
      .map(({ join, cardinality }) =>
        relationOf(split(table), swapped(Object.entries(join)), REVERSED[cardinality] ?? cardinality),
      ),
  );
}

/** One relation for each table and join, with what all the sources say of it. */
function merged(relations) {
  const joined = new Set(relations.filter(({ join }) => join.length > 0).map(({ table }) => String(table)));
  const telling = relations.filter(({ table, join }) => join.length > 0 || !joined.has(String(table)));
  return [...Map.groupBy(telling, ({ table, join }) => JSON.stringify([table, join.toSorted()])).values()].map(
    (same) => ({
      ...same[0],
      // The YAML, which comes last, can know that a foreign key is one to one.
      cardinality: same.findLast(({ cardinality }) => cardinality)?.cardinality,
      notes: [...new Set(same.flatMap(({ notes }) => notes))],
    }),
  );
}

function relationOf(table, join, cardinality, note) {
  return { table, join, cardinality, notes: note ? [note] : [] };
}

function pairsOf({ columns, parentColumns }) {
  return columns.map((column, index) => [column, parentColumns[index]]);
}

function swapped(pairs) {
  return pairs.map((pair) => pair.toReversed());
}

function isSubject({ schema, name, systemName }, [library, table]) {
  return library === schema && (table === name || table === systemName);
}
