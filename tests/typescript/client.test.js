// Drives `toolcrib serve` with the official TypeScript clients. Run it with `make typescript`.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { test } from 'node:test'
import { fileURLToPath } from 'node:url'

import * as v2 from '@modelcontextprotocol/client'
import { StdioClientTransport as StdioV2 } from '@modelcontextprotocol/client/stdio'
import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport as StdioV1 } from '@modelcontextprotocol/sdk/client/stdio.js'
import { StreamableHTTPClientTransport as HTTPV1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js'

const path = relative => fileURLToPath(new URL(relative, import.meta.url))
const command = path('../../bin/toolcrib')
const serve = (folder = 'tools') => ['serve', path(folder), '--scripts']
const token = 'correct-horse'

const second = mode => ({
  Client: v2.Client, Stdio: StdioV2, HTTP: v2.StreamableHTTPClientTransport, elicit: 'elicitation/create',
  options: { versionNegotiation: { mode } },
  call: (client, params, options) => client.callTool(params, options),
})
const kits = {
  'version 1': {
    Client: ClientV1, Stdio: StdioV1, HTTP: HTTPV1, elicit: ElicitRequestSchema,
    call: (client, params, options) => client.callTool(params, undefined, options),
  },
  'version 2 with a handshake': second('legacy'),
  'version 2, stateless': second({ pin: '2026-07-28' }),
}

const transports = {
  stdio: (_, kit, args) => new kit.Stdio({ command, args, stderr: 'ignore' }),
  async http(t, kit, args) {
    const server = spawn(command, [...args, '--http', ':0'], { env: { ...process.env, TOOLCRIB_TOKEN: token } })
    t.after(() => server.kill())
    const [line] = await once(createInterface(server.stderr), 'line')
    return new kit.HTTP(new URL(line.match(/http:\S+/)[0]), { requestInit: { headers: { Authorization: `Bearer ${token}` } } })
  },
}

const text = result => result.content[0].text

for (const [kitName, kit] of Object.entries(kits)) {
  for (const [transportName, open] of Object.entries(transports)) {
    test(`${kitName}, over ${transportName}`, { timeout: 60_000 }, async t => {
      let onChanged = () => {}
      const client = new kit.Client({ name: 'test', version: '1' }, {
        ...kit.options,
        capabilities: { elicitation: { form: {} } },
        listChanged: { tools: { debounceMs: 0, onChanged: (_, tools) => onChanged(tools) } },
      })
      const asked = []
      client.setRequestHandler(kit.elicit, ({ params }) => {
        asked.push(params.message)
        return params.message.includes('everything') ? { action: 'decline' } : { action: 'accept', content: {} }
      })
      t.after(() => client.close())
      await client.connect(await open(t, kit, serve()))
      const call = (name, input, options) => kit.call(client, { name, arguments: input }, options)
      const { tools } = await client.listTools()
      const add = tools.find(tool => tool.name.startsWith('math_add_'))

      await t.test('lists', () => {
        assert.deepEqual(tools.map(tool => tool.name), ['erase', add.name, 'range', 'search_tools', 'stream', 'run_script'])
        assert.equal(add.annotations.readOnlyHint, true)
        assert.equal(tools[0].annotations.destructiveHint, true)
      })

      await t.test('calls', async () => {
        assert.deepEqual((await call(add.name, { a: 2, b: 3 })).structuredContent, { sum: 5, day: 'today' })
        assert.deepEqual((await call('range', { input: 3 })).structuredContent, { result: [0, 1, 2] })
        const failure = await call(add.name, { a: 2 })
        assert.equal(failure.isError, true)
        assert.match(text(failure), /b is required/)
      })

      await t.test('streams and cancels', async () => {
        const leave = new AbortController()
        const messages = []
        const onprogress = update => messages.push(update.message) === 3 && leave.abort()
        await assert.rejects(call('stream', {}, { signal: leave.signal, onprogress }))
        assert.deepEqual(messages, ['one', 'half', '{"n":2}'])
        assert.equal(text(await call('stream', { quick: true })), 'free') // the tool has only one slot
      })

      await t.test('approves', async () => {
        assert.deepEqual((await call('erase', { what: 'a' })).structuredContent, { erased: 'a' })
        assert.match(text(await call('erase', { what: 'everything' })), /approval_rejected/)
        const source = 'return [await tools.erase({ what: "b" }), await tools.erase({ what: "c" })]'
        assert.equal(text(await call('run_script', { source })), '[{"erased":"b"},{"erased":"c"}]')
        assert.deepEqual(asked.map(message => message.match(/"what":"(\w+)"/)[1]), ['a', 'everything', 'b', 'c'])
      })

      await t.test('finds a deferred tool', async () => {
        const changed = new Promise(resolve => { onChanged = resolve })
        await call('search_tools', { query: 'weather' })
        assert.ok((await changed).some(tool => tool.name === 'forecast'))
        assert.equal(text(await call('forecast', {})), 'fine')
      })

      await t.test('reads a large result', async () => {
        const result = await call('range', { input: 20_000 })
        assert.equal(result.structuredContent.truncated, true)
        const { uri } = result.content.find(block => block.type === 'resource_link')
        assert.equal(JSON.parse((await client.readResource({ uri })).contents[0].text).length, 20_000)
      })
    })
  }

  test(`${kitName} takes the example tools' schemas`, async t => {
    const client = new kit.Client({ name: 'test', version: '1' }, kit.options)
    t.after(() => client.close())
    await client.connect(transports.stdio(t, kit, serve('../../examples/tools')))
    assert.ok((await client.listTools()).tools.length > 12)
    assert.deepEqual((await kit.call(client, { name: 'add', arguments: { a: 2, b: 3 } })).structuredContent, { sum: 5 })
  })
}
