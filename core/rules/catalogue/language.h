#pragma once

#include "core/rules/rule.h"

namespace rootsig::catalogue {

inline constexpr RuleSpec language[]{
    {Rule::UnexpectedToken, "unexpected-token", Severity::Error,
     "Something stands where the grammar allows nothing like it",
     "A signature is a comma-separated list of elements. Each is a keyword with a bracketed, comma-separated list of "
     "fields. There are no expressions, quotes or semicolons.",
     "CBV(b0);", "CBV(b0)"},
    {Rule::MissingComma, "missing-comma", Severity::Error, "A comma is missing between two items",
     "Elements and their fields are separated by commas. In a macro the literals are joined with nothing between them, "
     "so the comma at the end of a line is easily lost.",
     "CBV(b0)\nSRV(t0)", "CBV(b0),\nSRV(t0)"},
    {Rule::MissingBracket, "missing-bracket", Severity::Error, "A bracket is missing",
     "Every element keyword is followed by an opening bracket, and its fields by a closing one. A descriptor table "
     "needs one for each range and one of its own.",
     "DescriptorTable(SRV(t0)", "DescriptorTable(SRV(t0))"},
    {Rule::UnknownKeyword, "unknown-keyword", Severity::Error, "A word is not a keyword here",
     "Keywords ignore case. They are shorter than the names in d3d12.h: they have no D3D12_ prefix, and some drop "
     "another word.",
     "CBV(b0, visibility = D3D12_SHADER_VISIBILITY_PIXEL)", "CBV(b0, visibility = SHADER_VISIBILITY_PIXEL)"},
    {Rule::MisplacedElement, "misplaced-element", Severity::Error, "An element or field is not allowed at this level",
     "A table holds only CBV, SRV, UAV and Sampler ranges. Sampler exists only in a table, and only ranges have "
     "numDescriptors and offset. Visibility belongs to the table, not to its ranges.",
     "SRV(t0, numDescriptors = 4)", "DescriptorTable(SRV(t0, numDescriptors = 4))"},
    {Rule::DuplicateField, "duplicate-field", Severity::Error, "A field is given twice",
     "Each field appears at most once in an element, even with the same value. Flags are combined with a bar.",
     "CBV(b0, space = 1, space = 2)", "CBV(b0, space = 2)"},
    {Rule::DuplicateRootFlags, "duplicate-root-flags", Severity::Error, "RootFlags appears twice",
     "A signature has one set of root flags. Combine them with a bar in a single RootFlags element.",
     "RootFlags(ALLOW_STREAM_OUTPUT),\nRootFlags(DENY_HULL_SHADER_ROOT_ACCESS)",
     "RootFlags(ALLOW_STREAM_OUTPUT | DENY_HULL_SHADER_ROOT_ACCESS)"},
    {Rule::MissingField, "missing-field", Severity::Error, "A required field is missing",
     "Everything that binds needs a register, and root constants need num32BitConstants too. All other fields have "
     "defaults.",
     "RootConstants(b0)", "RootConstants(num32BitConstants = 4, b0)"},
    {Rule::RegisterLetter, "register-letter", Severity::Error, "The register has the wrong letter",
     "Constant buffers and root constants use b, SRVs use t, UAVs use u and samplers use s. Unlike keywords, the "
     "letter must be lower case.",
     "SRV(b0)", "SRV(t0)"},
    {Rule::InvalidNumber, "invalid-number", Severity::Error, "A number is malformed or does not fit",
     "Integers are decimal, unsigned and at most 4294967295, with no suffix. Floats must fit 32 bits; the largest is "
     "written 3.402823466e+38f.",
     "CBV(b0, space = 0x10)", "CBV(b0, space = 16)"},
    {Rule::UnterminatedComment, "unterminated-comment", Severity::Error, "A comment is never closed",
     "A comment that starts with /* runs until */, and here that is missing, so the rest of the file is ignored.",
     "CBV(b0), /* camera\nSRV(t0)", "CBV(b0), /* camera */\nSRV(t0)"},
    {Rule::DialectComment, "dialect-comment", Severity::Error, "A rootsig: comment cannot be understood",
     "The comment takes version=1.0, 1.1 or 1.2 and compiler=dxc or clang. It decides the exported bytes, so a slip in "
     "it is not passed over.",
     "// rootsig: version=2\nCBV(b0)", "// rootsig: version=1.2\nCBV(b0)"},
    {Rule::RawValue, "raw-value", Severity::Warning, "A value is written as raw(...)",
     "raw(...) holds a value that the chosen compiler cannot spell, so that a blob survives the trip through text. It "
     "exports to binary, JSON and C++. No compiler reads it, so it is an error in HLSL.",
     "StaticSampler(s0, filter = raw(0x54))", "StaticSampler(s0, filter = FILTER_ANISOTROPIC)"},
};

} // namespace rootsig::catalogue
