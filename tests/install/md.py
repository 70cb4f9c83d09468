"""A bond of 1000 kJ/mol/nm^2 that is stretched by 0.2 nm holds 20 kJ/mol."""

import openmm

system = openmm.System()
bond = openmm.HarmonicBondForce()
bond.addBond(system.addParticle(1), system.addParticle(1), 0.1, 1000)
system.addForce(bond)
platform = openmm.Platform.getPlatformByName("CUDA")
context = openmm.Context(system, openmm.VerletIntegrator(0.001), platform)
context.setPositions([openmm.Vec3(0, 0, 0), openmm.Vec3(0.3, 0, 0)])
energy = context.getState(getEnergy=True).getPotentialEnergy()
print(f"{energy.value_in_unit(energy.unit):.3f} kJ/mol")
