using System;
using System.Threading;

namespace Sward;

/// <summary>
/// Owns something of the C library's, which only <see cref="Dispose"/> frees. There is no finalizer,
/// because the collector cannot tell that a span still points into a world.
/// </summary>
public abstract class Handle : IDisposable
{
    private IntPtr address;
    private int visits;

    private protected Handle(IntPtr address) => this.address = address;

    /// <summary>Frees it. A second call does nothing, and any other use then throws.</summary>
    public void Dispose()
    {
        RefuseDuringVisit();
        IntPtr owned = Interlocked.Exchange(ref address, IntPtr.Zero);
        if (owned != IntPtr.Zero)
            Destroy(owned);
        GC.SuppressFinalize(this);
    }

    private protected abstract void Destroy(IntPtr pointer);

    private protected IntPtr ToRead() =>
        address != IntPtr.Zero ? address : throw new ObjectDisposedException(GetType().Name);

    private protected IntPtr ToChange()
    {
        RefuseDuringVisit();
        return ToRead();
    }

    internal void BeginVisit() => Interlocked.Increment(ref visits);

    internal void EndVisit() => Interlocked.Decrement(ref visits);

    private void RefuseDuringVisit()
    {
        if (visits > 0)
            throw new InvalidOperationException(
                $"A callback cannot change or dispose the {GetType().Name} that is calling it. Do that afterwards.");
    }
}
