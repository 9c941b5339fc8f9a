<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language>
<language name="HLSL with root signatures" section="Sources" version="1" kateversion="5.62" extensions="*.hlsl;*.hlsli">
  <highlighting>
    <list name="keywords">
      <item>break</item><item>case</item><item>cbuffer</item><item>class</item><item>column_major</item>
      <item>const</item><item>continue</item><item>default</item><item>discard</item><item>do</item>
      <item>else</item><item>enum</item><item>export</item><item>extern</item><item>false</item><item>for</item>
      <item>groupshared</item><item>if</item><item>in</item><item>inline</item><item>inout</item>
      <item>namespace</item><item>nointerpolation</item><item>out</item><item>packoffset</item>
      <item>precise</item><item>register</item><item>return</item><item>row_major</item><item>static</item>
      <item>struct</item><item>switch</item><item>tbuffer</item><item>template</item><item>true</item>
      <item>typedef</item><item>typename</item><item>uniform</item><item>while</item>
    </list>
    <list name="types">
      <item>void</item><item>matrix</item><item>vector</item><item>SamplerState</item>
      <item>SamplerComparisonState</item><item>ConstantBuffer</item><item>RaytracingAccelerationStructure</item>
      <item>RayQuery</item><item>RayDesc</item><item>GlobalRootSignature</item><item>LocalRootSignature</item>
      <item>SubobjectToExportsAssociation</item><item>RootSignature</item>
    </list>
    <contexts>
      <context name="Code" attribute="Normal" lineEndContext="#stay">
        <DetectSpaces/>
        <Detect2Chars char="/" char1="/" attribute="Comment" context="LineComment"/>
        <Detect2Chars char="/" char1="*" attribute="Comment" context="BlockComment"/>
        <RegExpr String="#\s*include\s*(?:&quot;[^&quot;]*&quot;|&lt;[^&gt;]*&gt;)|#\s*\w+" firstNonSpace="1" attribute="Directive"/>
        <DetectChar char="&quot;" attribute="String" context="String"/>
        <keyword String="keywords" attribute="Keyword"/>
        <keyword String="types" attribute="Type"/>
        <RegExpr String="(?:(?:bool|u?int|half|float|double)(?:\d+_t)?(?:[1-4](?:x[1-4])?)?|(?:RW|Append|Consume)?(?:Texture(?:[123]D|Cube)(?:MS)?(?:Array)?|(?:Structured|ByteAddress)?Buffer))\b"
                 attribute="Type"/>
        <DetectIdentifier/>
        <RegExpr String="\.?\d[\w.]*" attribute="Number"/>
      </context>
      <context name="String" attribute="String" lineEndContext="#pop">
        <LineContinue attribute="Normal"/>
        <HlCStringChar attribute="String"/>
        <DetectChar char="&quot;" attribute="String" context="#pop"/>
        <IncludeRules context="Signature##RootSig"/>
      </context>
      <context name="LineComment" attribute="Comment" lineEndContext="#pop">
        <LineContinue attribute="Comment"/>
      </context>
      <context name="BlockComment" attribute="Comment" lineEndContext="#stay">
        <Detect2Chars char="*" char1="/" attribute="Comment" context="#pop"/>
      </context>
    </contexts>
    <itemDatas>
      <itemData name="Normal" defStyleNum="dsNormal"/>
      <itemData name="Keyword" defStyleNum="dsKeyword"/>
      <itemData name="Type" defStyleNum="dsDataType"/>
      <itemData name="Number" defStyleNum="dsDecVal"/>
      <itemData name="String" defStyleNum="dsString"/>
      <itemData name="Directive" defStyleNum="dsPreprocessor"/>
      <itemData name="Comment" defStyleNum="dsComment"/>
    </itemDatas>
  </highlighting>
</language>
