// A form from a JSON Schema. Each control is { element, read }, and reads as undefined while it is empty.
// It checks little: the server's own refusal of an argument is what an agent would see.
import { button, el, fill, select } from '../result/dom.js';
import { isNested, parseExact, textOf } from '../result/exact.js';
import { gistOf } from '../result/facts.js';

let lastId = 0;

/** The fields of an object, with the values given. */
export function formFields({ properties = {}, required = [] }, values = {}, nested = false) {
  const fields = Object.entries(properties).map(([name, schema]) => ({
    name,
    ...field(name, schema, values[name], required.includes(name), nested),
  }));
  function read() {
    const entries = fields.map((each) => [each.name, each.read()]).filter(([, value]) => value !== undefined);
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  }
  const elements =
    fields.length > 0 ? fields.map(({ element }) => element) : el('p.muted', {}, 'This takes no arguments.');
  return { element: el('div.fields', {}, elements), read };
}

function field(name, schema, value, required, nested) {
  const id = `field-${++lastId}`;
  const label = [name, required && el('span.required', {}, 'required')];
  const help = schema.description && el('small', { id: `${id}-help` }, schema.description);
  // The browser must not insist on a field inside an object that may be left out as a whole.
  const { element, read } = control(schema, value, {
    id,
    name,
    required: required && !nested,
    'aria-describedby': help && help.id,
  });
  if (schema.type === 'object') return { read, element: group(label, [help, element], read, required) };
  const isList = schema.type === 'array';
  const wide = isList ? schema.items?.type === 'object' : element.matches('textarea');
  const caption = isList ? el('legend', {}, label) : el('label', { for: id }, label);
  const tag = `${isList ? 'fieldset' : 'div'}.field${wide ? '.wide' : ''}`;
  return { read, element: el(tag, {}, caption, element, help) };
}

/** An object's fields, folded away behind a line that says what they hold. */
function group(label, body, read, open) {
  const gist = el('small');
  function oninput() {
    fill(gist, gistOf(read() ?? {}) || 'Not set');
  }
  function clear() {
    for (const input of element.querySelectorAll('input, select')) input.value = '';
    element.dispatchEvent(new Event('input', { bubbles: true }));
  }
  const summary = el('summary', {}, label, gist);
  const element = el('details.field.group', { open, oninput }, summary, body, button('Clear', clear));
  oninput();
  return element;
}

function control(schema, value, attributes) {
  if (schema.additionalProperties === true) return pairs(value, attributes);
  if (schema.type === 'object') return formFields(schema, value, true);
  if (schema.type === 'array') return list(schema.items ?? {}, value, attributes);
  const choices = schema.enum ?? (schema.type === 'boolean' ? [true, false] : null);
  if (choices) {
    const element = select(attributes, ['', ...choices.map(textOf)], textOf(value));
    if (schema.default !== undefined) element.options[0].label = `default: ${textOf(schema.default)}`;
    return { element, read: () => choices[element.selectedIndex - 1] };
  }
  const element =
    attributes.name === 'sql'
      ? el('textarea', { ...attributes, rows: 4, spellcheck: 'false', autocapitalize: 'off' })
      : el('input', { ...attributes, placeholder: textOf(schema.default) });
  const isText = schema.type === 'string';
  element.value = value === undefined ? '' : typed(value, isText);
  return { element, read: () => (element.value === '' ? undefined : isText ? element.value : literal(element.value)) };
}

/** A list that must be given starts with an empty item to type in. */
function list(itemSchema, values, { name, required }) {
  const items = new Set();
  const addAndFocus = () => append().querySelector('input, select').focus();
  const add = button('+ Add', addAndFocus, { 'aria-label': `Add to ${name}` });
  const element = el('div.list', {}, add);

  function append(value) {
    const item = control(itemSchema, value, { name, 'aria-label': `Item of ${name}` });
    const line = el('div.item', {}, item.element, button('×', remove, { 'aria-label': `Remove from ${name}` }));
    function remove() {
      items.delete(item);
      line.remove();
      add.focus();
      add.dispatchEvent(new Event('input', { bubbles: true }));
    }
    items.add(item);
    add.before(line);
    return line;
  }

  function read() {
    const given = [...items].map((item) => item.read()).filter((value) => value !== undefined);
    return given.length > 0 ? given : undefined;
  }
  (values ?? (required ? [undefined] : [])).forEach((value) => append(value));
  return { element, read };
}

/** An object whose names the user chooses, such as the columns of a key. */
function pairs(object, attributes) {
  const pair = { type: 'object', properties: { name: { type: 'string' }, value: {} } };
  const given = object && Object.entries(object).map(([name, value]) => ({ name, value }));
  const { element, read } = list(pair, given, attributes);
  return {
    element,
    read: () => read() && Object.fromEntries(read().map(({ name = '', value = '' }) => [name, value])),
  };
}

/** 12.50, true, null and "007" mean what they do in JSON. Anything else is text. */
function literal(text) {
  try {
    const value = parseExact(text);
    return isNested(value) ? text : value;
  } catch {
    return text;
  }
}

/** What one types to get this value. */
function typed(value, isText) {
  return typeof value === 'string' && (isText || literal(value) === value) ? value : JSON.stringify(value);
}
