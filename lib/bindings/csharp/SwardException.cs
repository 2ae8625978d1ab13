using System;
using Sward.Native;

namespace Sward;

/// <summary>A call failed. The message gives the place, the cause and the remedy.</summary>
public sealed class SwardException : Exception
{
    private SwardException(Status status, string key, string message) : base(message) =>
        (Status, Key) = (status, key);

    /// <summary>The kind of failure.</summary>
    public Status Status { get; }

    /// <summary>The scene key at fault, such as "wind.speed", or an empty string.</summary>
    public string Key { get; }

    internal static unsafe void Check(Status status, sward_error* error)
    {
        if (status != Status.Ok)
            throw new SwardException(status, Copies.Text(error->key)!, Copies.Text(error->message)!);
    }
}
