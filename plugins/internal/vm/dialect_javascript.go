//go:build gowasm && !groovy

package vm

const isGroovy = false
