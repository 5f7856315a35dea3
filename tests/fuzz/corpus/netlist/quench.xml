<netlist version="1"><run duration="1"/>
  <integrate id="x" initial="1"><term from="m" weight="-2"/></integrate><mul id="m" a="x" b="x"/>
  <output id="y" from="x"/>
</netlist>
