using System;
using System.Runtime.InteropServices;
using Sward;
using static Host.Check;

namespace Host
{
    static class StateTests
    {
        [StructLayout(LayoutKind.Sequential)]
        struct Instance
        {
            public float X, Y, Z, BendX, BendZ;
        }

        public static void ASteadyFrameAllocatesNothing()
        {
            using World world = Field();
            var mower = new CutterDesc { Name = "mower", Position = new(1, Constants.OnGround, 20), Radius = 1 };
            CutterId id = world.AddCutter(mower);
            WalkerId walker = world.AddWalker(new WalkerDesc { Position = new(5, Constants.OnGround, 5) });
            var layout = new InstancesDesc { Position = 0, Bend = 12, Blend = 0.5 };
            var (instances, poses) = (new Instance[6400], new SwardPose[1]);
            var (events, lean) = (0, 0f);

            void Frame()
            {
                mower.Position.X += 0.2;
                world.UpdateCutter(id, mower);
                world.SteerWalker(walker, new(1, 0));
                world.TakeCheckpoint((uint)world.Frame % 8);
                world.Step();
                foreach (SwardEvent happened in world.Events)
                    events++;
                lean += world.Column<float>("plants.bend_x")[0];
                world.FillInstances<Instance>(layout, instances);
                world.FillPoses(SwardList.Walkers, 0.5, poses);
                world.StateHash();
            }

            BytesAllocatedBy(Frame);
            events = 0;
            Equal(0, BytesAllocatedBy(Frame));
            That(events > 50 && lean > 0);
            That(BytesAllocatedBy(() => world.GetCutter(id)) > 0);
        }

        static long BytesAllocatedBy(Action frame)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 60; i++)
                frame();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        public static void AColumnIsTheWorldsOwnMemory()
        {
            using World world = Field();
            That(world.Column<float>("plants.x") == world.Column<float>("plants.x"));
            Equal(6400, world.Column<uint>("plants.id").Length);
            Equal(0, world.Column<uint>("bodies.id").Length);
        }

        public static void InstancesAndTexelsMatchTheColumns()
        {
            using World world = Field();
            HashAfter(world, 20);
            var instances = new Instance[100];
            Equal(6400, world.FillInstances<Instance>(new InstancesDesc { Position = 0, Bend = 12 }, instances));
            Equal((world.Column<float>("plants.z")[99], world.Column<float>("plants.bend_x")[99]), (instances[99].Z, instances[99].BendX));

            var plants = new float[2];
            world.FillTexture<float>(new TextureDesc { Width = 2, Height = 1, Min = new(0, 0), Max = new(40, 40), Plants = 0 }, plants);
            Equal(6400, plants[0] + plants[1]);
        }

        public static void QueriesFillSpans()
        {
            using World world = Field();
            Span<uint> ids = stackalloc uint[64];
            int count = world.PlantsInCircle(new(20, 20), 1, ids);
            That(count > 4 && ids[..count].IndexOf(world.PlantNearest(new(20, 20), 1)) >= 0);

            world.AddForest(new ForestDesc { Polygon = { Corners = new Vec2[] { new(1, 1), new(19, 1), new(19, 19) } } });
            world.GrowForests();
            var places = new Place[2];
            world.PlacesAt(new Vec2[] { new(15, 5), new(30, 30) }, places);
            Equal((true, false), (places[0].Forest, places[1].Forest));
        }

        public static void APacerKeepsWhatIsLeftOver()
        {
            using World world = Field();
            Pacer pacer = world.CreatePacer();
            Equal((1, 2), (pacer.Advance(1.6 / 60), pacer.Advance(1.6 / 60)));
        }

        public static void SavesAndCheckpointsGoBack()
        {
            using World world = Field();
            world.AddFire(new FireDesc { Position = new(20, Constants.OnGround, 20) });
            HashAfter(world, 10);
            byte[] save = world.Save(new SaveLabel(1, 2));
            world.TakeCheckpoint(3);
            ulong later = HashAfter(world, 30);

            world.RestoreCheckpoint(3);
            Equal(later, HashAfter(world, 30));
            Equal(new SaveLabel(1, 2), world.Restore(save));
            Equal(later, HashAfter(world, 30));
        }
    }
}
