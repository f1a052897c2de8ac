package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"runtime"
)

// canReadMemory says so when it cannot.
func (b *bench) canReadMemory(section string) bool {
	if runtime.GOOS != "linux" {
		b.say("The section on %s is left out, because it reads resident memory from Linux's /proc.", section)
	}
	return runtime.GOOS == "linux"
}

// ask runs a program that takes and gives JSON.
func ask(program string, question, answer any) error {
	input, err := json.Marshal(question)
	if err != nil {
		return err
	}
	command := exec.Command(program)
	command.Stdin, command.Stderr = bytes.NewReader(input), os.Stderr
	output, err := command.Output()
	if err != nil {
		return err
	}
	return json.Unmarshal(output, answer)
}

// memory reports what the program in resident/host measures.
func (b *bench) memory() error {
	if !b.canReadMemory("memory") {
		return nil
	}
	program, err := b.build("bench/resident/host", nil)
	if err != nil {
		return err
	}
	var mib struct{ Start, Parked, Burst, Idle, Files, IdleAgain float64 }
	if err := ask(program, nil, &mib); err != nil {
		return err
	}
	b.table("Resident memory", "Of", "MiB")
	b.row("A process with a host, during its first call", threeDigits(mib.Start))
	b.row("Each further call that is parked in `await`", threeDigits(mib.Parked))
	b.row("The process at the peak of a burst: 64 calls at once, with large inputs", threeDigits(mib.Burst))
	b.row("The process, 12 seconds after the burst", threeDigits(mib.Idle))
	b.row("The part of that which maps the program's own file", threeDigits(mib.Files))
	b.row("The process, 12 seconds after a dozen more bursts", threeDigits(mib.IdleAgain))
	b.target("A parked call holds about 1 MiB", mib.Parked <= 1.2, "%.2f MiB", mib.Parked)
	b.target("An idle host returns to under 40 MiB", max(mib.Idle, mib.IdleAgain) < 40, "%.1f MiB after one burst, %.1f after a dozen more", mib.Idle, mib.IdleAgain)
	return nil
}
