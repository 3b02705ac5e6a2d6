// The SQL that would create a table again.
import { el, warned } from '../../result/dom.js';
import { loading } from '../loading.js';
import { highlighted } from '../sql/dialect.js';

const OBJECT_TYPES = { V: 'VIEW', L: 'VIEW', A: 'ALIAS' };

export function ddlTab({ read, args: { schema, table }, type }) {
  return loading(async () => {
    const object = { schema, object: table, type: OBJECT_TYPES[type] ?? 'TABLE' };
    const { ddl, warnings } = await read('get_object_ddl', object);
    return [warned(warnings), el('pre.ddl', { tabindex: 0 }, highlighted(ddl))];
  });
}
