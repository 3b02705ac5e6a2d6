// The view's side of MCP Apps: JSON-RPC with the host that frames it.

const PROTOCOL_VERSION = '2026-01-26';
const HANDSHAKE = 'initialize';

/** @param on `context(changes)`, `input(args)`, `result(callToolResult)`, `cancelled(reason)` and `refused(message)` */
export function connectToHost(on) {
  const notifications = new Map([
    ['ui/notifications/host-context-changed', on.context],
    ['ui/notifications/tool-input', (params) => on.input(params.arguments ?? {})],
    ['ui/notifications/tool-result', on.result],
    ['ui/notifications/tool-cancelled', ({ reason }) => on.cancelled(reason)],
  ]);

  addEventListener('message', ({ source, data }) => {
    if (source !== parent || data?.jsonrpc !== '2.0') return;
    if (data.method === undefined) {
      if (data.id === HANDSHAKE) begin(data);
    } else if (data.id === undefined) {
      notifications.get(data.method)?.(data.params ?? {});
    } else if (data.method === 'ping' || data.method === 'ui/resource-teardown') {
      send({ id: data.id, result: {} });
    } else {
      send({ id: data.id, error: { code: -32601, message: `The view has no method ${data.method}.` } });
    }
  });

  function begin({ result, error }) {
    if (error) return on.refused(error.message);
    on.context(result.hostContext ?? {});
    send({ method: 'ui/notifications/initialized', params: {} });
    new ResizeObserver(reportSize).observe(document.body);
  }

  send({
    id: HANDSHAKE,
    method: 'ui/initialize',
    params: {
      protocolVersion: PROTOCOL_VERSION,
      appInfo: { name: 'db2i-mcp result view', version: '1' },
      appCapabilities: { availableDisplayModes: ['inline'] },
    },
  });
}

function reportSize() {
  const height = Math.ceil(document.body.getBoundingClientRect().height);
  send({ method: 'ui/notifications/size-changed', params: { width: innerWidth, height } });
}

function send(message) {
  // A sandboxed frame cannot know its host's origin. Nothing sent here holds any of the result.
  parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
}
