#include "widgets/document/document.h"

#include "core/diff/twin_drift.h"
#include "core/ide/cpp_stretches.h"
#include "core/ide/cursor.h"
#include "core/ide/project_snapshot.h"
#include "core/ide/variables.h"
#include "widgets/common/run_in_background.h"

#include <QElapsedTimer>
#include <QFileInfo>

#include <set>

namespace rootsig::ui {
namespace {

/// Analyses that take longer than this move to another thread.
constexpr int slowAnalysisMs = 4;

InputKind editableKind(std::string_view name, std::string_view text) {
    const Input input{nullptr, textKindOf(name, text)};
    return input.isSource() ? input.kind : InputKind::Text;
}

size_t firstWholeSignature(const Analysis& analysis) {
    const auto whole =
        std::ranges::find_if(analysis.signatures, [](const FoundSignature& found) { return found.partOf.empty(); });
    return whole == analysis.signatures.end() ? 0 : static_cast<size_t>(whole - analysis.signatures.begin());
}

} // namespace

Document::Document(QString name, std::string_view text, QObject* parent)
    : QObject(parent), name_(std::move(name)), kind_(editableKind(name_.toStdString(), text)) {
    buffer_.setUndoRedoEnabled(false);
    buffer_.replaceAll(text);
    buffer_.setUndoRedoEnabled(true);
    buffer_.setModified(false);
    snapshot_ = std::make_shared<Snapshot>(Snapshot{{{makeSource({}, {})}, {}}});
    timer_.setSingleShot(true);
    timer_.setTimerType(Qt::PreciseTimer);
    connect(&timer_, &QTimer::timeout, this, &Document::analyseSoon);
    connect(&buffer_, &QTextDocument::contentsChange, this, &Document::invalidate);
    connect(&buffer_, &QTextDocument::modificationChanged, this, &Document::titleChanged);
}

QString Document::title() const {
    return path_.isEmpty() ? name_ : QFileInfo(path_).fileName();
}

void Document::setFile(const QString& path, std::string bytes, Encoding encoding) {
    bytesOnDisk_ = std::move(bytes);
    encoding_ = encoding;
    buffer_.setModified(false);
    setMissing(false);
    emit saved();
    if (path == path_)
        return;
    path_ = path;
    origin_.reset();

    invalidate();
    emit titleChanged();
}

void Document::acknowledgeDisk(std::string bytes) {
    bytesOnDisk_ = std::move(bytes);
    buffer_.setModified(true);
}

void Document::setMissing(bool missing) {
    if (std::exchange(isMissing_, missing) == missing)
        return;
    emit missingChanged(missing);
    emit titleChanged();
}

Result<std::string> Document::encoded() const {
    return encodeText(buffer_.exactText(), encoding_);
}

void Document::setOrigin(Origin origin) {
    origin_ = std::move(origin);
    invalidate();
}

void Document::setOptions(Options options) {
    options_ = std::move(options);
    invalidate();
}

void Document::setAttachments(Attachments attachments) {
    attachments_ = std::move(attachments);
    invalidate();
}

void Document::invalidate() {
    ++revision_;
    if (!timer_.isActive())
        timer_.start(analysisDelayMs);
}

std::function<SnapshotPtr()> Document::analysisJob() const {
    Options options = options_;
    options.sourceReading = SourceReading::Always;
    for (const Attachment& attachment : attachments_)
        options.shaders.push_back(attachment.given());
    // The macro being edited stays a signature, even while it looks like none.
    if (const FoundSignature* found = signature(); found && found->declarations.front().kind == DeclarationKind::Macro)
        options.wantedMacro = found->name();
    return [text = buffer_.toRawText(), path = (path_.isEmpty() ? name_ : path_).toStdString(), options] {
        const SourcePtr file = makeSource(path, bytesOf(text));
        Analysis analysis = analyseInProject({file, editableKind(path, file->content())}, options);
        addTwinDrift(analysis);
        addProblemsOfCalls(analysis, analysis.options);
        return std::make_shared<const Snapshot>(Snapshot{std::move(analysis), positionsIn(file->content())});
    };
}

void Document::flush() {
    if (isCurrent())
        return;
    QElapsedTimer clock;
    clock.start();
    SnapshotPtr snapshot = analysisJob()();
    isSlow_ = clock.elapsed() >= slowAnalysisMs;
    adopt(std::move(snapshot), revision_);
}

void Document::analyseSoon() {
    if (!isSlow_)
        flush();
    if (isCurrent() || isAnalysing_)
        return;
    isAnalysing_ = true;
    runInBackground(this, analysisJob(), [this, revision = revision_](const SnapshotPtr& snapshot) {
        isAnalysing_ = false;
        if (revision == revision_ && !isCurrent())
            adopt(snapshot, revision);
        else
            analyseSoon();
    });
}

void Document::adopt(SnapshotPtr snapshot, int revision) {
    const std::optional<size_t> followed =
        signature() ? followSignature(snapshot_->analysis, signature_, snapshot->analysis) : std::nullopt;
    snapshot_ = std::move(snapshot);
    analysedRevision_ = revision;
    kind_ = snapshot_->analysis.input.kind;
    setSignature(followed.value_or(firstWholeSignature(snapshot_->analysis)));
    if (!followed)
        alsoSelected_.clear();
    selectAtCursor();
    if (selection_ && (!signature() || !signature()->model().contains(*selection_))) {
        selection_.reset();
        selectedVariable_.reset();
    }
    emit changed();
}

const FoundSignature* Document::signature() const {
    const std::vector<FoundSignature>& signatures = snapshot_->analysis.signatures;
    return signature_ < signatures.size() ? &signatures[signature_] : nullptr;
}

const Remarks& Document::remarks() const {
    if (!remarks_)
        remarks_ = signature() ? signature()->remarks() : Remarks{};
    return *remarks_;
}

const std::vector<Variable>& Document::variables() const {
    if (!variables_)
        variables_ = variablesOf(signature() ? signature()->fit : nullptr);
    return *variables_;
}

std::vector<Variable> Document::attachedVariables() const {
    return signature() ? attachedVariablesOf(snapshot_->analysis, *signature()) : std::vector<Variable>();
}

void Document::setSignature(size_t index) {
    signature_ = index;
    remarks_.reset();
    variables_.reset();
}

void Document::chooseSignature(size_t index) {
    if (index >= snapshot_->analysis.signatures.size())
        return;
    setSignature(index);
    selection_.reset();
    alsoSelected_.clear();
    selectedVariable_.reset();
    for (const Declaration& declaration : signature()->declarations) {
        if (!snapshot_->holds(declaration.place))
            continue;
        // C++ is declared where it is serialized, which is after all that there is to see.
        const SourcePtr& file = declaration.place.file;
        show({file, firstStatementOf(*signature(), *file).value_or(declaration.place.span)});
        break;
    }
    emit changed();
}

void Document::show(const Place& place) {
    if (isCurrent() && snapshot_->holds(place))
        emit showRequested(place.span, false);
}

Group Document::selected() const {
    if (!selection_)
        return {};
    std::set<ElementPath> paths{*selection_};
    for (const ElementPath& path : alsoSelected_)
        if (signature()->model().contains(path))
            paths.insert(path);
    return {paths.begin(), paths.end()};
}

void Document::select(const std::optional<ElementPath>& path, Group others) {
    flush();
    cursor_.reset();
    alsoSelected_ = std::move(others);
    selectedVariable_.reset();
    selection_ = path && signature() && signature()->model().contains(*path) ? path : std::nullopt;
    if (selection_)
        show(signature()->placeOf(selection_));
    emit selectionChanged();
}

/// Returns whether the cursor is in another signature than the one shown.
bool Document::selectAtCursor() {
    if (!cursor_)
        return false;
    const size_t offset = snapshot_->positions.toOffset(*std::exchange(cursor_, std::nullopt));
    const std::optional<FedVariable> variable = fedVariableAt(*snapshot_, offset, signature());
    const FoundSignature* found =
        variable ? variable->signature : signatureAt(snapshot_->analysis, offset, signature());
    const bool switched = found && found != signature();
    if (switched)
        setSignature(snapshot_->analysis.indexOf(*found));
    selectedVariable_ = variable ? std::optional(variable->binding) : std::nullopt;
    // Keys in the text act on the selection, so it never stays behind.
    alsoSelected_.clear();
    if (variable)
        selection_ = variable->element;
    else
        selection_ = signature() ? elementAt(*signature(), *snapshot_->analysis.input.file, offset) : std::nullopt;
    return switched;
}

void Document::followCursor(int position) {
    cursor_ = position;
    if (!isCurrent())
        return;
    const auto state = [this] {
        return std::pair(selected(), selectedVariable_ ? std::optional(selectedVariable_->first) : std::nullopt);
    };
    const auto before = state();
    if (selectAtCursor())
        emit changed();
    else if (state() != before)
        emit selectionChanged();
}

void Document::apply(const TextEdits& edits, const std::optional<ElementPath>& selection, Group others) {
    buffer_.apply(edits);
    cursor_.reset();
    // Set before the views hear of the new text, so that they change once.
    selection_ = selection;
    alsoSelected_ = others;
    select(selection, std::move(others));
}

} // namespace rootsig::ui
