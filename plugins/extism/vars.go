package extism

import (
	"bytes"
	"fmt"
)

// getConfig gives 0 for a key that is not set, and so for an empty value too.
func getConfig(c *call, stack []uint64) error {
	key, err := c.memory.take(stack[0])
	if err == nil {
		stack[0], err = c.memory.Write([]byte(c.plugin.config[string(key)]))
	}
	return err
}

func getVar(c *call, stack []uint64) error {
	name, err := c.memory.take(stack[0])
	if err == nil {
		stack[0], err = c.memory.Write(c.vars[string(name)])
	}
	return err
}

// setVar removes the var if it is given no value.
func setVar(c *call, stack []uint64) error {
	name, err := c.memory.Read(stack[0])
	if err != nil {
		return err
	}
	value, err := c.memory.Read(stack[1])
	if err != nil {
		return err
	}
	defer c.memory.Free(stack[0]) // only once they are copied, so that they count until then
	defer c.memory.Free(stack[1])

	if old, ok := c.vars[string(name)]; ok {
		delete(c.vars, string(name))
		c.varBytes -= int64(len(name) + len(old))
		c.memory.unreserve(uint64(len(name)+len(old)) + entryCost)
	}
	if value == nil {
		return nil
	}
	if c.varBytes += int64(len(name) + len(value)); c.varBytes > c.plugin.maxVars {
		return trapf("its vars come to %d bytes: the limit is %d (MaxVarBytes)", c.varBytes, c.plugin.maxVars)
	}
	if err := c.memory.reserve(uint64(len(name)+len(value)) + entryCost); err != nil {
		return fmt.Errorf("%w: no room for a var", err)
	}
	if c.vars == nil {
		c.vars = map[string][]byte{}
	}
	c.vars[string(name)] = bytes.Clone(value)
	return nil
}
