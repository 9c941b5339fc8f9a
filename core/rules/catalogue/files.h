#pragma once

#include "core/rules/rule.h"

namespace rootsig::catalogue {

inline constexpr RuleSpec files[]{
    {Rule::UnknownFormat, "unknown-format", Severity::Error, "The file is in no format that can hold a root signature",
     "The formats are signature text, HLSL, DXBC containers, bare RTS0 parts, C arrays of either, textual LLVM modules "
     "and the JSON form. The example is the start of a SPIR-V module, and then an empty RTS0 part.",
     "03022307 00000100 00000000", "02000000 00000000 18000000 00000000 18000000 00000000", ExampleForm::HexBytes},
    {Rule::DamagedBlob, "damaged-blob", Severity::Error, "A blob is cut short or points outside itself",
     "The message gives the byte offset and the field at which reading failed. The example promises one root parameter "
     "and ends before it.",
     "02000000 01000000 18000000 00000000 30000000 00000000", "02000000 00000000 18000000 00000000 18000000 00000000",
     ExampleForm::HexBytes},
    {Rule::WrongDigest, "wrong-digest", Severity::Error, "The digest does not match the container",
     "The bytes changed after the container was signed, and Direct3D 12 rejects it. A digest of all zeros or all twos "
     "is no error: that container is unsigned. In the example the last field, the root flags, was patched.",
     "44584243 cb821879 39dbc183 93dc7e32 5b086331\n01000000 44000000 01000000 24000000 52545330 18000000\n02000000 "
     "00000000 18000000 00000000 18000000 01000000",
     "44584243 cb821879 39dbc183 93dc7e32 5b086331\n01000000 44000000 01000000 24000000 52545330 18000000\n02000000 "
     "00000000 18000000 00000000 18000000 00000000",
     ExampleForm::HexBytes},
    {Rule::MetadataSyntax, "metadata-syntax", Severity::Error, "A metadata node cannot be read",
     "The nodes that !dx.rootsignatures leads to must be defined, as lists in braces.",
     "!dx.rootsignatures = !{!0}\n!0 = !{null, !1, i32 2}\n!1 = !{!2}",
     "!dx.rootsignatures = !{!0}\n!0 = !{null, !1, i32 2}\n!1 = !{!2}\n!2 = !{!\"RootFlags\", i32 0}",
     ExampleForm::Metadata},
    {Rule::MetadataOperand, "metadata-operand", Severity::Error, "A metadata operand is missing or of the wrong type",
     "Each element is a node of a name and a fixed list of i32 and float operands. The message gives the node, the "
     "index, and the expected and actual types.",
     "!dx.rootsignatures = !{!0}\n!0 = !{null, !1, i32 2}\n!1 = !{!2}\n!2 = !{!\"RootFlags\", float 1.0}",
     "!dx.rootsignatures = !{!0}\n!0 = !{null, !1, i32 2}\n!1 = !{!2}\n!2 = !{!\"RootFlags\", i32 1}",
     ExampleForm::Metadata},
    {Rule::NotAString, "not-a-string", Severity::Error, "A signature holds something other than string literals",
     "After macro expansion a signature must be string literals alone. A leftover name is usually a macro that is "
     "misspelt, or defined by an include that was not found. A number needs the # operator.",
     "#define RS \"CBV(b0), \" SAMPLERS", "#define SAMPLERS \"StaticSampler(s0)\"\n#define RS \"CBV(b0), \" SAMPLERS",
     ExampleForm::Hlsl},
    {Rule::UnterminatedString, "unterminated-string", Severity::Error, "A string literal has no closing quote",
     "A literal ends on the line where it starts, unless that line ends in a backslash.", "#define RS \"CBV(b0)",
     "#define RS \"CBV(b0)\"", ExampleForm::Hlsl},
    {Rule::StrandedLiteral, "stranded-literal", Severity::Error, "A literal has been cut off from its macro",
     "A macro ends at the first line that does not end in a backslash. A // comment that ends in one swallows the next "
     "line; that compiles, so it is only a warning.",
     "#define RS \"CBV(b0), \"\n    \"SRV(t0)\"", "#define RS \"CBV(b0), \" \\\n    \"SRV(t0)\"", ExampleForm::Hlsl},
    {Rule::Preprocessor, "preprocessor", Severity::Warning, "A preprocessor directive cannot be followed",
     "A condition cannot be read, or an #error stands in a branch that may be taken. Signatures that do not depend on "
     "it are still found. A signature that depends on an unreadable condition is not exported.",
     "#if SHADOWS +\n#endif\n#define RS \"CBV(b0)\"", "#if SHADOWS + 1\n#endif\n#define RS \"CBV(b0)\"",
     ExampleForm::Hlsl},
    {Rule::BrokenDirective, "broken-directive", Severity::Error, "The compiler would stop at this line",
     "It is a conflict marker, a second #else, an #elif after #else, an #if or #endif with no partner, an unknown "
     "directive or an active #error. Nothing is exported from such a file. The last two are only warnings in a check, "
     "since the file may be meant for other defines or another language.",
     "#ifdef SHADOWS\n#else\n#define RS \"CBV(b0)\"", "#ifdef SHADOWS\n#else\n#define RS \"CBV(b0)\"\n#endif",
     ExampleForm::Hlsl},
    {Rule::MissingInclude, "missing-include", Severity::Note, "An included file was not found",
     "A name in quotes is looked for beside the including files, then in the include folders (-I); one in angle "
     "brackets only there. Backslashes and letter "
     "case do not matter. Signatures that do not depend on the file are unaffected.",
     "#include \"absent.hlsli\"\n#define RS \"CBV(b0)\"", "#define RS \"CBV(b0)\"", ExampleForm::Hlsl},
    {Rule::UncertainBranch, "uncertain-branch", Severity::Warning, "The signature depends on something unknown",
     "A condition that shapes the signature tests a target macro while no profile (-T) is given, or a macro that a "
     "missing include might define, or one that only DXC has while the profile is also FXC's. One branch is checked, "
     "but none is exported until the question is settled.",
     "#if __SHADER_TARGET_MINOR >= 6\n#define RS \"CBV(b0)\"\n#else\n#define RS \"CBV(b1)\"\n#endif",
     "#define RS \"CBV(b0)\"", ExampleForm::Hlsl},
    {Rule::NoSignature, "no-signature", Severity::Warning, "The file holds no root signature",
     "No macro expands to one, and there is no RootSignature attribute, subobject, RTS0 part or !dx.rootsignatures "
     "node. It may be in a branch that is switched off.",
     "#ifdef SHADOWS\n#define RS \"CBV(b0)\"\n#endif", "#define RS \"CBV(b0)\"", ExampleForm::Hlsl},
    {Rule::InputLimit, "input-limit", Severity::Error, "The input is past a limit",
     "Sizes, nesting and macro expansion have limits far above real use, so that a runaway input ends quickly. The "
     "message names the one that was reached.",
     "#include __FILE__\n#define RS \"CBV(b0)\"", "#pragma once\n#include __FILE__\n#define RS \"CBV(b0)\"",
     ExampleForm::Hlsl},
    {Rule::ProjectSettings, "project-settings", Severity::Error, "The project's settings file cannot be understood",
     "The nearest rootsig-project.json at or above a file's folder applies to it. It decides which branches are taken, "
     "so a slip in it is not passed over.",
     "{ \"version\": 1, \"compiler\": \"fxc\" }", "{ \"version\": 1, \"compiler\": \"dxc\" }", ExampleForm::Settings},
    {Rule::RunTimeValue, "run-time-value", Severity::Note, "The C++ does not settle a value of the signature",
     "It depends on an argument, a member, the device, or code that is in no file at hand. The rest of the signature "
     "is "
     "still checked, but it is not exported. Name other source files with --with, and include folders with -I.",
     "void build(UINT space) {\n    CD3DX12_ROOT_PARAMETER frame;\n    frame.InitAsConstantBufferView(0, space);\n"
     "    CD3DX12_ROOT_SIGNATURE_DESC desc(1, &frame);\n}",
     "void build() {\n    CD3DX12_ROOT_PARAMETER frame;\n    frame.InitAsConstantBufferView(0, 1);\n"
     "    CD3DX12_ROOT_SIGNATURE_DESC desc(1, &frame);\n}",
     ExampleForm::Cpp},
    {Rule::UnsetField, "unset-field", Severity::Error, "A field of a description is read before it is set",
     "Neither Direct3D's structures nor d3dx12's helpers clear themselves, so the field holds whatever was on the "
     "stack. "
     "The signature may work in one build and fail in the next.",
     "void build() {\n    CD3DX12_ROOT_PARAMETER slots[2];\n    slots[0].InitAsConstants(4, 0);\n"
     "    CD3DX12_ROOT_SIGNATURE_DESC desc(2, slots);\n}",
     "void build() {\n    CD3DX12_ROOT_PARAMETER slots[1];\n    slots[0].InitAsConstants(4, 0);\n"
     "    CD3DX12_ROOT_SIGNATURE_DESC desc(1, slots);\n}",
     ExampleForm::Cpp},
    {Rule::TwinDrift, "twin-drift", Severity::Error, "Two signatures that are meant to be the same differ",
     "The project's settings name them as \"twins\": most often a description in C++, and the macro that its shaders "
     "are compiled with. They are compared by meaning. What either leaves unknown is no difference. Nor is a sampler "
     "setting that has no effect, or the flags that a version implies where only one of the two is version 1.0."},
    {Rule::RefusedLesson, "broken-lesson", Severity::Error, "A lesson cannot be read, or fails its own test",
     "Each answer must meet every goal, and neither the start nor a mistake may. The window opens any "
     "lesson that it can read.",
     "rootsig-lesson 2\n[title] Camera\n[text] A root CBV is an address.\n[task] Bind b1.\n[start]\n"
     "[goal] b1 is bound\nbinds b1\n[answer]\nCBV(b0)",
     "rootsig-lesson 2\n[title] Camera\n[text] A root CBV is an address.\n[task] Bind b1.\n[start]\n"
     "[goal] b1 is bound\nbinds b1\n[answer]\nCBV(b1)",
     ExampleForm::Lesson},
};

} // namespace rootsig::catalogue
