<?xml version="1.0" encoding="UTF-8"?>
<netlist version="1" name="damped-spring">
  <description>A mass of 0.25 kg on a spring, let go from 5 cm: mx'' + cx' + kx = 0 in SI units, for a range of damping c and stiffness k.</description>
  <run duration="3"/>
  <input id="c" min="0.2" max="2"/>
  <input id="k" min="20" max="60"/>
  <integrate id="x" initial="0.05">
    <term from="v" weight="1"/>
  </integrate>
  <integrate id="v" initial="0">
    <term from="friction" weight="-4"/>
    <term from="pull" weight="-4"/>
  </integrate>
  <mul id="friction" a="c" b="v"/>
  <mul id="pull" a="k" b="x"/>
  <output id="x" from="x"/>
  <output id="v" from="v"/>
</netlist>
