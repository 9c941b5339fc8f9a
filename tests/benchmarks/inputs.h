#pragma once

#include <functional>
#include <string>
#include <vector>

namespace rootsig::benchmark {

/// Five elements, as the median real signature has.
std::string smallSignature();
/// A bindless signature of this many elements and ranges.
std::string bindlessSignature(size_t elements);
/// HLSL of at least this size, with the signature as the macro RS, an attribute, and ordinary code after it.
std::string shaderWith(const std::string& signature, size_t bytes);
/// A pixel shader of at least this size, all of whose functions run: each samples a texture and calls two others.
std::string shaderInUse(size_t bytes);

/// The value that this share of the samples does not exceed.
double percentile(std::vector<double> samples, double share);
double millisecondsOf(const std::function<void()>& work);
void print(const std::string& line);

} // namespace rootsig::benchmark
