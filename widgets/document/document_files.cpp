#include "widgets/document/document_files.h"

#include "core/analysis/file_names.h"
#include "core/analysis/packs.h"
#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/base/paths.h"
#include "core/base/strings.h"
#include "core/text/printer.h"
#include "widgets/common/qt_text.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFileInfo>
#include <QSettings>

namespace rootsig::ui {
namespace {

std::unique_ptr<Document> printedDocument(const QString& path, Analysis analysis, size_t signature) {
    const FoundSignature* found = signature < analysis.signatures.size() ? &analysis.signatures[signature] : nullptr;
    const QString file = analysis.blobs.size() == 1 && fileBehind(path.toStdString()) != path.toStdString()
                             ? qt(fileNameFor(analysis.blobs.front()))
                             : path;
    const QString name =
        analysis.signatures.size() > 1 && found ? qt(found->name()) : QFileInfo(file).completeBaseName();
    auto document =
        std::make_unique<Document>(name + ".rootsig", found ? printText(found->model(), found->remarks()) : "");
    document->setOrigin({path, std::make_shared<const Analysis>(std::move(analysis)), signature});
    return document;
}

/// Qt's text box keeps a layout for each line, and lays a line out whole at every keystroke.
Result<void> checkEditorLimits(std::string_view text) {
    size_t lines = 0;
    for (size_t start = 0; start < text.size();) {
        const size_t end = lineEndAt(text, start);
        if (++lines > limits::editorLines)
            return failure(formatted("it has more than the editor's limit of {} lines", limits::editorLines));
        if (end - start > limits::editorLineBytes)
            return failure(
                formatted("line {} is longer than the editor's limit of {} MiB", lines, limits::editorLineBytes >> 20));
        start = afterLineBreak(text, end);
    }
    return {};
}

QString settingsGroupOf(const QString& path) {
    return "files/" + QCryptographicHash::hash(QByteArray::fromStdString(canonicalPath(path.toStdString())),
                                               QCryptographicHash::Sha1)
                          .toHex();
}

constexpr std::pair<const char*, std::vector<std::string> Environment::*> rememberedLists[]{
    {"defines", &Environment::defines},
    {"undefines", &Environment::undefines},
    {"includeFolders", &Environment::includeFolders}};

} // namespace

Result<std::unique_ptr<Document>> readDocument(const QString& path, size_t signature) {
    if (const std::string name = path.toStdString(); fileBehind(name) != name || isScanned(name))
        return readShaderFile(name)
            .and_then(requireShaders)
            .and_then([&](Analysis analysis) -> Result<std::unique_ptr<Document>> {
                if (analysis.blobs.empty())
                    return failure(std::string(sourceIsNotCompiled));
                return printedDocument(path, std::move(analysis), signature);
            });
    Result<std::string> bytes = readFile(path.toStdString());
    const Result<Input> input =
        bytes.and_then([&](const std::string& content) { return makeInput(path.toStdString(), content); });
    if (!input)
        return failure(input.error());
    const bool isText = input->kind == InputKind::Text || hasShaderSourceExtension(input->file->path());
    if (!isText || input->kind == InputKind::Binary) {
        Analysis analysis = analyse(*input);
        if (input->kind == InputKind::Binary && analysis.blobs.empty())
            return failure(analysis.diagnostics.all().front().message);
        const bool buildsOne = std::ranges::any_of(analysis.signatures, [](const FoundSignature& found) {
            return found.isDeclaredAs(DeclarationKind::Description);
        });
        if (!input->isSource() || (!analysis.blobs.empty() && !buildsOne))
            return printedDocument(path, std::move(analysis), signature);
    }
    if (const Result<void> fits = checkEditorLimits(input->file->content()); !fits)
        return failure(fits.error());
    auto document = std::make_unique<Document>(QFileInfo(path).fileName(), input->file->content());
    document->setFile(path, std::move(*bytes), input->encoding);
    return document;
}

Result<void> reloadDocument(Document& document) {
    Result<std::string> bytes = readFile(document.path().toStdString());
    const Result<DecodedText> decoded = bytes.and_then(decodeText);
    if (!decoded)
        return failure(decoded.error());
    return checkEditorLimits(decoded->text).map([&] {
        document.buffer().replaceAll(decoded->text);
        document.setFile(document.path(), std::move(*bytes), decoded->encoding);
        emit document.reloaded();
    });
}

Result<void> saveBytes(const QString& path, std::string_view bytes) {
    return writeFile(path.toStdString(), bytes, Durability::OnDisk);
}

Result<void> saveDocument(Document& document, const QString& path) {
    if (document.origin() && isSameFile(path.toStdString(), fileBehind(document.origin()->path.toStdString())))
        return failure("that is the compiled file that this text was read from; choose another name");
    // Its folder may have vanished with it, as when switching branches.
    if (path == document.path())
        QDir().mkpath(QFileInfo(path).absolutePath());
    return document.encoded().and_then([&](std::string bytes) {
        return saveBytes(path, bytes).map([&] { document.setFile(path, std::move(bytes), document.encoding()); });
    });
}

Result<std::optional<std::string>> changedOnDisk(const Document& document) {
    return readFile(document.path().toStdString()).map([&](std::string bytes) {
        return bytes == document.bytesOnDisk() ? std::nullopt : std::optional(std::move(bytes));
    });
}

Environment rememberedEnvironment(const QString& path) {
    QSettings settings;
    settings.beginGroup(settingsGroupOf(path));
    Environment environment;
    environment.profile = settings.value("profile").toString().toStdString();
    for (const auto& [key, list] : rememberedLists)
        for (const QString& item : settings.value(key).toStringList())
            (environment.*list).push_back(item.toStdString());
    return environment;
}

void rememberEnvironment(const QString& path, const Environment& environment) {
    QSettings settings;
    settings.beginGroup(settingsGroupOf(path));
    settings.remove({});
    if (!environment.profile.empty())
        settings.setValue("profile", qt(environment.profile));
    for (const auto& [key, list] : rememberedLists)
        if (!(environment.*list).empty())
            settings.setValue(key, qt(environment.*list));
}

} // namespace rootsig::ui
