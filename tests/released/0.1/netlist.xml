<?xml version="1.0" encoding="UTF-8"?>
<netlist version="1" name="formula">
  <description>Every kind of cell but the integrator.</description>
  <input id="a" min="-1" max="1"/>
  <input id="Δ b" min="0.5" max="2"/>
  <const id="k" value="0.75"/>
  <mul id="product" a="a" b="Δ b"/>
  <div id="quotient" a="a" b="Δ b"/>
  <sqrt id="root" from="Δ b"/>
  <gain id="half" from="a" weight="0.5"/>
  <exp id="grown" from="half"/>
  <log id="logged" from="Δ b"/>
  <tanh id="bent" from="a"/>
  <select id="pick" test="a" negative="half" otherwise="bent"/>
  <sum id="y">
    <term from="product" weight="0.25"/>
    <term from="quotient" weight="0.25"/>
    <term from="root" weight="-0.5"/>
    <term from="k" weight="0.125"/>
  </sum>
  <sum id="z">
    <term from="grown" weight="0.25"/>
    <term from="logged" weight="0.5"/>
    <term from="pick" weight="0.5"/>
  </sum>
  <output id="y" from="y" tolerance="0.05"/>
  <output id="z" from="z"/>
</netlist>
