<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language>
<language name="RootSig" section="Sources" version="1" kateversion="5.62" extensions="*.rootsig" casesensitive="0">
  <highlighting>
    <list name="elements">
      <item>RootFlags</item><item>RootConstants</item><item>DescriptorTable</item><item>StaticSampler</item>
      <item>CBV</item><item>SRV</item><item>UAV</item><item>Sampler</item>
    </list>
    <list name="fields">
      <item>num32BitConstants</item><item>numDescriptors</item><item>space</item><item>offset</item>
      <item>flags</item><item>visibility</item><item>filter</item><item>addressU</item><item>addressV</item>
      <item>addressW</item><item>mipLODBias</item><item>maxAnisotropy</item><item>comparisonFunc</item>
      <item>borderColor</item><item>minLOD</item><item>maxLOD</item>
    </list>
    <contexts>
      <context name="File" attribute="Normal" lineEndContext="#stay">
        <DetectSpaces/>
        <RegExpr String="//\s*rootsig:\s*(version|compiler).*" insensitive="1" attribute="Setting"/>
        <Detect2Chars char="/" char1="/" attribute="Comment" context="LineComment"/>
        <Detect2Chars char="/" char1="*" attribute="Comment" context="BlockComment"/>
        <WordDetect String="raw" insensitive="1" attribute="Setting"/>
        <IncludeRules context="Signature"/>
      </context>
      <!-- Also included by the string literals of hlsl.xml. -->
      <context name="Signature" attribute="Normal" lineEndContext="#stay">
        <keyword String="elements" attribute="Element"/>
        <keyword String="fields" attribute="Field"/>
        <RegExpr String="[btus]\d+\b" attribute="Register"/>
        <RegExpr String="(?:unbounded|(?:ALLOW|DENY|LOCAL|CBV|SAMPLER|SHADER|DATA|DESCRIPTORS?|UINT|NON|FILTER|TEXTURE|COMPARISON|STATIC)_\w+)\b"
                 insensitive="1" attribute="Value"/>
        <RegExpr String="0x[0-9a-f]+|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?f?" insensitive="1" attribute="Number"/>
        <DetectIdentifier attribute="Normal"/>
        <AnyChar String="(),=|" attribute="Normal"/>
      </context>
      <context name="LineComment" attribute="Comment" lineEndContext="#pop"/>
      <context name="BlockComment" attribute="Comment" lineEndContext="#stay">
        <Detect2Chars char="*" char1="/" attribute="Comment" context="#pop"/>
      </context>
    </contexts>
    <itemDatas>
      <itemData name="Normal" defStyleNum="dsNormal"/>
      <itemData name="Element" defStyleNum="dsKeyword"/>
      <itemData name="Field" defStyleNum="dsDataType"/>
      <itemData name="Register" defStyleNum="dsDecVal" bold="1"/>
      <itemData name="Value" defStyleNum="dsOthers"/>
      <itemData name="Number" defStyleNum="dsDecVal"/>
      <itemData name="Comment" defStyleNum="dsComment"/>
      <itemData name="Setting" defStyleNum="dsAnnotation"/>
    </itemDatas>
  </highlighting>
  <general>
    <keywords casesensitive="0" additionalDeliminator="&quot;"/>
  </general>
</language>
