<netlist version="1"><gain id="a" from="a" wieght="2"/></netlist>
