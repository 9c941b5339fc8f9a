#pragma once

#include <QFutureWatcher>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>
#include <QtConcurrentRun>

namespace rootsig::ui {

/// A line with a summary that shows a progress bar and a cancel button while work runs on another thread.
class BackgroundJob : public QWidget {
    Q_OBJECT

public:
    BackgroundJob();
    ~BackgroundJob() override { cancel(); }

    /// `work(QPromise<Value>&)` reports progress and polls for cancellation; `done(Value)` runs on this thread.
    /// Work that is still running is cancelled first.
    template <typename Value, typename Work, typename Done>
    void start(const Work& work, const Done& done) {
        auto* watcher = new QFutureWatcher<Value>(this);
        connect(watcher, &QFutureWatcherBase::finished, this, [watcher, done] {
            if (!watcher->isCanceled() && watcher->future().resultCount() > 0)
                done(watcher->future().takeResult());
        });
        follow(watcher);
        watcher->setFuture(QtConcurrent::run([work](QPromise<Value>& promise) { work(promise); }));
    }

    bool isRunning() const { return watcher_ != nullptr; }
    void cancel();
    void setSummary(const QString& text);
    /// As QProgressBar takes it. Unless it is set, files are counted.
    void setProgressFormat(const QString& format) { progress_->setFormat(format); }

private:
    void follow(QFutureWatcherBase* watcher);
    void setRunning(QFutureWatcherBase* watcher);

    QLabel* summary_;
    QProgressBar* progress_ = new QProgressBar;
    QToolButton* cancel_;
    QFutureWatcherBase* watcher_ = nullptr;
};

} // namespace rootsig::ui
