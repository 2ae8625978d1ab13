namespace Sward;

/// <summary>Lists the events of a world's latest step, and makes no garbage.</summary>
public struct EventEnumerator
{
    private readonly World world;
    private SwardEvent current;
    private int next;

    internal EventEnumerator(World world) => this.world = world;

    /// <summary>The event that <see cref="MoveNext"/> found.</summary>
    public readonly SwardEvent Current => current;

    /// <summary>Lets <c>foreach</c> use this.</summary>
    public readonly EventEnumerator GetEnumerator() => this;

    /// <summary>Goes to the next event, and returns false if there is none.</summary>
    public bool MoveNext() => world.EventAt(next++, out current);
}
