<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-rootsig">
    <comment>Direct3D 12 root signature</comment>
    <sub-class-of type="text/plain"/>
    <icon name="rootsig-studio"/>
    <glob pattern="*.rootsig"/>
  </mime-type>
  <mime-type type="text/x-hlsl">
    <comment>HLSL source code</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.hlsl"/>
    <glob pattern="*.hlsli"/>
    <glob pattern="*.fxh"/>
  </mime-type>
  <mime-type type="application/x-dxbc">
    <comment>Compiled Direct3D shader or root signature</comment>
    <magic>
      <match type="string" offset="0" value="DXBC"/>
    </magic>
    <glob pattern="*.dxbc"/>
    <glob pattern="*.dxil"/>
    <glob pattern="*.rts0"/>
  </mime-type>
</mime-info>
