<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language>
<language name="C++ with Direct3D" section="Sources" version="1" kateversion="5.62" extensions="*.c;*.cpp">
  <highlighting>
    <list name="keywords">
      <item>alignas</item><item>alignof</item><item>break</item><item>case</item><item>catch</item>
      <item>class</item><item>concept</item><item>const</item><item>const_cast</item><item>consteval</item>
      <item>constexpr</item><item>constinit</item><item>continue</item><item>decltype</item><item>default</item>
      <item>delete</item><item>do</item><item>dynamic_cast</item><item>else</item><item>enum</item>
      <item>explicit</item><item>extern</item><item>false</item><item>final</item><item>for</item>
      <item>friend</item><item>goto</item><item>if</item><item>inline</item><item>mutable</item>
      <item>namespace</item><item>new</item><item>noexcept</item><item>nullptr</item><item>operator</item>
      <item>override</item><item>private</item><item>protected</item><item>public</item>
      <item>reinterpret_cast</item><item>requires</item><item>return</item><item>sizeof</item><item>static</item>
      <item>static_assert</item><item>static_cast</item><item>struct</item><item>switch</item><item>template</item>
      <item>this</item><item>thread_local</item><item>throw</item><item>true</item><item>try</item>
      <item>typedef</item><item>typename</item><item>union</item><item>using</item><item>virtual</item>
      <item>volatile</item><item>while</item>
    </list>
    <list name="types">
      <item>auto</item><item>bool</item><item>char</item><item>double</item><item>float</item><item>int</item>
      <item>long</item><item>short</item><item>signed</item><item>unsigned</item><item>void</item>
      <item>wchar_t</item><item>size_t</item><item>int8_t</item><item>int16_t</item><item>int32_t</item>
      <item>int64_t</item><item>uint8_t</item><item>uint16_t</item><item>uint32_t</item><item>uint64_t</item>
      <item>BOOL</item><item>BYTE</item><item>DWORD</item><item>FLOAT</item><item>HRESULT</item><item>INT</item>
      <item>SIZE_T</item><item>UINT</item><item>UINT8</item><item>UINT16</item><item>UINT32</item>
      <item>UINT64</item>
    </list>
    <contexts>
      <context name="Code" attribute="Normal" lineEndContext="#stay">
        <DetectSpaces/>
        <Detect2Chars char="/" char1="/" attribute="Comment" context="LineComment"/>
        <Detect2Chars char="/" char1="*" attribute="Comment" context="BlockComment"/>
        <RegExpr String="#\s*include\s*(?:&quot;[^&quot;]*&quot;|&lt;[^&gt;]*&gt;)|#\s*\w+" firstNonSpace="1" attribute="Directive"/>
        <RegExpr String="(?:u8|[uUL])?R&quot;([^\s()\\]{0,16})\(" attribute="String" context="RawString"/>
        <RegExpr String="(?:u8|[uUL])?&quot;" attribute="String" context="String"/>
        <RegExpr String="(?:u8|[uUL])?'(?:[^'\\]|\\.)+'" attribute="String"/>
        <keyword String="keywords" attribute="Keyword"/>
        <keyword String="types" attribute="Type"/>
        <RegExpr String="(?:CD3DX12_|ID3D)\w+|D3D12_\w*(?:_DESC|_PARAMETER|_RANGE|_FLAGS|_CONSTANTS|_DESCRIPTOR)[12]?\b(?&lt;!_TYPE_32BIT_CONSTANTS)"
                 attribute="Type"/>
        <RegExpr String="(?:D3D(?:12)?|DXGI)_[A-Z0-9_]+\b" attribute="Constant"/>
        <DetectIdentifier/>
        <RegExpr String="\.?\d(?:[\w.]|'\w)*" attribute="Number"/>
      </context>
      <context name="String" attribute="String" lineEndContext="#pop">
        <LineContinue attribute="Normal"/>
        <RegExpr String="\\." attribute="String"/>
        <DetectChar char="&quot;" attribute="String" context="#pop"/>
      </context>
      <context name="RawString" attribute="String" lineEndContext="#stay" dynamic="true">
        <StringDetect String=")%1&quot;" dynamic="true" attribute="String" context="#pop"/>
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
      <itemData name="Constant" defStyleNum="dsConstant"/>
      <itemData name="Number" defStyleNum="dsDecVal"/>
      <itemData name="String" defStyleNum="dsString"/>
      <itemData name="Directive" defStyleNum="dsPreprocessor"/>
      <itemData name="Comment" defStyleNum="dsComment"/>
    </itemDatas>
  </highlighting>
</language>
