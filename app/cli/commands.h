#pragma once

#include "app/cli/invocation.h"

namespace rootsig::cli {

Status runCheck(const Invocation& invocation);
Status runExport(const Invocation& invocation);
Status runList(const Invocation& invocation);
/// For the commands whose operands are shaders, -E NAME is short for FILE(NAME).
void prepareShaderOperands(Invocation& invocation);
Status runInspect(const Invocation& invocation);
Status runGenerate(const Invocation& invocation);
Status runExtract(const Invocation& invocation);
Status runEmbed(const Invocation& invocation);
Status runStrip(const Invocation& invocation);
void prepareFormat(Invocation& invocation);
Status runFormat(const Invocation& invocation);
Status runDiff(const Invocation& invocation);
Status runTrace(const Invocation& invocation);
Status runExplain(const Invocation& invocation);
Status runLsp(const Invocation& invocation);

} // namespace rootsig::cli
